// Lessons: a script with its notes, in one file or two. docs/lessons.md has the format.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/text/text.h"
#include "core/trace/trace.h"

namespace moonscope {

inline constexpr std::string_view lessonFormat = "moonscope-lesson";
inline constexpr int lessonFormatVersion = 2;

// A step, named so that it is found again on another version or with another seed.
struct Anchor {
  std::uint32_t line = 0;  // 0 once its line has been deleted
  std::string event;       // its name in the trace format; empty for any
  std::string table;       // empty for any of the script's tables
  std::string change;      // for events of other topics, which kind; empty for any
  int occurrence = 1;      // negative counts from the last
};

// A field of an event, with its value in JSON.
struct EventField {
  std::string name;
  std::string value;

  bool operator==(const EventField&) const = default;
};

struct LessonStop {
  Anchor anchor;
  std::vector<LuaVersion> versions;
  std::string note;
  std::vector<EventField> expected;
  bool isUnconfirmed = false;  // a change to the script may have made its note false
};

// Its words are in one language, and carry prose.h's marks.
struct Lesson {
  bool offers(LuaVersion version) const;
  bool isOneFile() const { return scriptFile.empty(); }
  std::string scriptName() const { return file.stem().string() + ".lua"; }

  std::string id;                    // "07-relocation"
  std::filesystem::path file;        // of the notes
  std::filesystem::path scriptFile;  // empty if the script is among the notes
  std::string notes;                 // as written
  std::string script;
  std::string chapter;  // empty if it names none
  std::string title;
  std::string question;  // to put to the class first
  std::string answer;    // to show after the last stop
  std::string nowTry;    // may be empty
  std::optional<Anchor> questionBefore;
  std::optional<Anchor> answerAt;
  int minutes = 0;                   // 0 if it does not say
  Topic topic = Topic::Tables;       // to record and to show
  std::vector<LuaVersion> versions;  // those that its notes are true for
  LuaVersion preferred = LuaVersion::Lua54;
  std::uint32_t seed = 1;
  bool endsInError = false;
  bool hasClaims = false;
  std::vector<LessonStop> stops;
};

// Whether this JSON file is meant as a lesson's notes, and not as a trace.
bool holdsLessonNotes(const std::filesystem::path& file);
// The file itself, or the notes beside a script, if either is meant as a lesson.
std::optional<std::filesystem::path> lessonNotesOf(const std::filesystem::path& file);
// A failure names the file, and the line or the stop.
Result<Lesson> loadLesson(const std::filesystem::path& notes, Language language);

struct UnreadLesson {
  std::filesystem::path file;
  Failure why;
};

struct LessonFolder {
  std::vector<Lesson> lessons;  // in the order of the file names
  std::vector<UnreadLesson> unread;
};

// A folder that is not there has none.
LessonFolder loadLessons(const std::filesystem::path& folder, Language language);

}  // namespace moonscope
