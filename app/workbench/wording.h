// Numbers and phrases that several panels show.
#pragma once

#include <cstdint>
#include <string>

#include "app/workbench/open_script.h"
#include "app/workbench/run.h"
#include "core/text/text.h"
#include "core/trace/run_info.h"

namespace moonscope::window {

std::string stepCount(const Text& text, const Run& run);
// What names this step to a command. The topics that were recorded count among the steps.
std::string stepOptions(const Run& run, const OpenScript& script);
// Of the step or the ending. Empty for a side of a comparison that has had no step yet.
Narration narrationAt(const Text& text, const Playback& playback, std::size_t side,
                      Detail detail = Detail::WordsOnly);

// What the lesson has to say at this step, or said last, under which heading.
struct LessonNote {
  std::string heading;
  std::string body;
};
LessonNote lessonNote(const Text& text, const Lesson& lesson, const Run& run);
std::string score(const Text& text, const Predictor& predictor);
std::string verdictWords(const Text& text,
                         const Predictor& predictor);  // empty until one is answered
const std::string& markName(const Text& text, Mark mark);
const std::string& topicName(const Text& text, Topic topic);
const std::string& topicNote(const Text& text, Topic topic);
// Why a run ended early. The recorder's own words are English, and name command-line options.
std::string whyItEnded(const Text& text, const Outcome& outcome);
std::string editedLessonRemark(const Text& text, const Run& run);

const char* systemFullKey();
std::string abbreviated(std::uint64_t number);  // 1.2M

}  // namespace moonscope::window
