// Lessons: a Lua file and its notes, under assets/lessons. docs/lessons.md has the format.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/text/text.h"
#include "core/trace/trace.h"

namespace moonscope {

// A step, named so that it is found again on another version or with another seed.
struct Anchor {
  std::uint32_t line = 0;
  std::string event;   // its name in the trace format; empty for any
  std::string table;   // empty for any of the script's tables
  std::string change;  // for events of other topics, which kind; empty for any
  int occurrence = 1;  // negative counts from the last
};

struct LessonStop {
  Anchor anchor;
  std::vector<LuaVersion> versions;
  std::string note;
};

struct Lesson {
  std::string id;              // "06-relocation"
  std::filesystem::path file;  // the Lua file
  std::string script;
  std::string chapter;  // empty if it names none
  std::string title;
  std::string question;  // to put to the class first
  std::string answer;    // to show after the last stop
  std::string nowTry;
  std::optional<Anchor> questionBefore;
  std::optional<Anchor> answerAt;
  int minutes = 0;
  Topic topic = Topic::Tables;       // to record and to show
  std::vector<LuaVersion> versions;  // those that its notes are true for
  LuaVersion preferred = LuaVersion::Lua54;
  std::vector<LessonStop> stops;
};

// Whether this JSON file is meant as a lesson's notes, and not as a trace.
bool holdsLessonNotes(const std::filesystem::path& file);
Result<Lesson> loadLesson(const std::filesystem::path& notes, Language language);
// In teaching order, which is the order of the file names. Their words carry prose.h's marks.
Result<std::vector<Lesson>> loadLessons(const std::filesystem::path& assets, Language language);

struct GuidedStop {
  Step step;
  std::string note;
};

// A lesson's anchors, as found in one trace.
struct Route {
  std::vector<GuidedStop> stops;  // those for its version, in order of steps
  std::optional<Step> questionBefore;
  std::optional<Step> answerAt;
  bool hasAddedLines = false;
};

// Empty if the lesson does not offer the version, or if the trace is not of its script: lines added
// at the end do no harm.
Route routeOf(const Lesson& lesson, const SharedTrace& trace);

}  // namespace moonscope
