// Numbers and phrases that several panels show.
#pragma once

#include <cstdint>
#include <string>

#include "app/workbench/run.h"
#include "core/text/text.h"
#include "core/trace/run_info.h"

namespace moonscope::window {

std::string stepCount(const Text& text, const Run& run);
std::string score(const Text& text, const Predictor& predictor);
std::string verdictWords(const Text& text,
                         const Predictor& predictor);  // empty until one is answered
const std::string& topicName(const Text& text, Topic topic);
const std::string& topicNote(const Text& text, Topic topic);
// Why a run ended early. The recorder's own words are English, and name command-line options.
std::string whyItEnded(const Text& text, const Outcome& outcome);
const char* systemFullKey();
std::string abbreviated(std::uint64_t number);  // 1.2M

}  // namespace moonscope::window
