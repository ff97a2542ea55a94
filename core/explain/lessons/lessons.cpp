#include "core/explain/lessons/lessons.h"

#include <algorithm>

#include "core/text/written.h"
#include "core/trace/former_names.h"

namespace moonscope {
namespace {

std::vector<LuaVersion> versionsIn(const Written& object, std::vector<LuaVersion> usual) {
  if (!object.has("versions")) return usual;
  std::vector<LuaVersion> versions;
  for (const Written& name : object["versions"].items({})) versions.push_back(name.version());
  if (versions.empty()) object["versions"].refuse("is empty");
  return versions;
}

Anchor anchorIn(const Written& object) {
  const auto named = [&](const char* key) { return object.has(key) ? object[key].text() : ""; };
  Anchor anchor{convert<std::uint32_t>(object["line"].number(0, UINT32_MAX)), named("event"),
                named("table"), named("change")};
  if (object.has("occurrence"))
    anchor.occurrence = convert<int>(object["occurrence"].number(-INT32_MAX, INT32_MAX - 1));
  if (anchor.event != "closures" && anchor.event != "heap") return anchor;
  // The first format's. A line's allocations are one step now, and a phase begins before it
  // colours.
  const std::optional<ObjectChange> change = changeFormerlyCalled(anchor.event, anchor.change);
  if (anchor.change == "allocated") return {anchor.line, "objects", "", "", 1};
  return {anchor.line, "objects", "", change ? std::string{nameOf(*change)} : "",
          anchor.occurrence + (anchor.change == "recolored" && anchor.occurrence > 0 ? 1 : 0)};
}

LessonStop stopIn(const Written& written, const Lesson& lesson, Language language) {
  LessonStop stop{anchorIn(written), versionsIn(written, lesson.versions),
                  written["note"].words(language)};
  stop.isUnconfirmed = written.has("unconfirmed");
  // The first format's pictures had other fields.
  const bool isFormer = written.has("event") && written["event"].text() != stop.anchor.event;
  if (!written.has("expect") || isFormer) return stop;
  for (const auto& field : written["expect"].json().items())
    stop.expected.push_back({field.key(), field.value().dump()});
  return stop;
}

void readScriptOf(Lesson& lesson, const Written& notes) {
  if (notes.has("script")) {
    lesson.script = notes["script"].lines();
    return;
  }
  lesson.scriptFile = lesson.file.parent_path() / lesson.scriptName();
  try {
    lesson.script = writtenBytes(lesson.scriptFile, 64 * largestWrittenFile);
  } catch (const WrittenFault& fault) {
    throw WrittenFault{fmt::format("it has no \"script\", and {} cannot be read with it: {}",
                                   lesson.scriptName(), fault.what())};
  }
}

Lesson readLesson(const std::filesystem::path& file, Language language) {
  Lesson lesson{.id = file.stem(), .file = file, .notes = writtenBytes(file)};
  const Json json = parseWritten(lesson.notes);
  const Written notes{json};
  if (notes.has("format") && notes["version"].number(1, INT32_MAX) > lessonFormatVersion)
    notes.refuse("is from a later Moonscope; update this one to open it");
  readScriptOf(lesson, notes);
  lesson.title = notes["title"].words(language);
  if (notes.has("chapter")) lesson.chapter = notes["chapter"].words(language);
  lesson.question = notes["question"].words(language);
  lesson.answer = notes["answer"].words(language);
  if (notes.has("now_try")) lesson.nowTry = notes["now_try"].words(language);
  if (notes.has("minutes")) lesson.minutes = convert<int>(notes["minutes"].number(0, INT32_MAX));
  if (notes.has("topic")) lesson.topic = notes["topic"].choice<Topic>();
  lesson.versions = versionsIn(notes, {allVersions.begin(), allVersions.end()});
  if (notes.has("preferred")) lesson.preferred = notes["preferred"].version();
  if (!lesson.offers(lesson.preferred)) lesson.preferred = lesson.versions.front();
  if (notes.has("seed")) lesson.seed = convert<std::uint32_t>(notes["seed"].number(0, UINT32_MAX));
  lesson.endsInError = notes.has("ends_in_error") && notes["ends_in_error"].truth();
  lesson.hasClaims = notes.has("claims");
  if (notes.has("question_before")) lesson.questionBefore = anchorIn(notes["question_before"]);
  if (notes.has("answer_at")) lesson.answerAt = anchorIn(notes["answer_at"]);
  for (const Written& stop : notes["stops"].items("stop"))
    lesson.stops.push_back(stopIn(stop, lesson, language));
  return lesson;
}

}  // namespace

bool Lesson::offers(LuaVersion version) const { return std::ranges::count(versions, version) > 0; }

bool holdsLessonNotes(const std::filesystem::path& file) {
  if (file.extension() != ".json") return false;
  try {
    const std::string text = writtenBytes(file);
    const auto has = [&](std::string_view word) {
      return text.find(fmt::format("\"{}\"", word)) != text.npos;
    };
    return (has("stops") || has("now_try") || has(lessonFormat)) && !has("moonscope-trace");
  } catch (const WrittenFault& /*fault*/) {
    return false;
  }
}

std::optional<std::filesystem::path> lessonNotesOf(const std::filesystem::path& file) {
  const bool isScript = file.extension() == ".lua";
  std::filesystem::path notes = file;
  if (isScript) notes.replace_extension(".json");
  if (!holdsLessonNotes(notes)) return std::nullopt;
  if (!isScript) return notes;
  // Notes that have a script of their own are not about this one.
  const Result<Lesson> lesson = loadLesson(notes, Language::English);
  return lesson && lesson->isOneFile() ? std::nullopt : std::optional{notes};
}

Result<Lesson> loadLesson(const std::filesystem::path& notes, Language language) {
  try {
    return readLesson(notes, language);
  } catch (const WrittenFault& fault) {
    return fault.in(notes);
  }
}

LessonFolder loadLessons(const std::filesystem::path& folder, Language language) {
  std::error_code fault;
  std::vector<std::filesystem::path> files{std::filesystem::directory_iterator{folder, fault},
                                           std::filesystem::directory_iterator{}};
  std::ranges::sort(files, {}, [](const std::filesystem::path& file) { return file.stem(); });
  LessonFolder found;
  if (fault && fault != std::errc::no_such_file_or_directory)
    found.unread.push_back({folder, WrittenFault{fault.message()}.in(folder)});
  for (const std::filesystem::path& file : files) {
    if (file.extension() != ".json" || file.filename().string().starts_with('.')) continue;
    const Result<Lesson> lesson = loadLesson(file, language);
    if (lesson) {
      found.lessons.push_back(*lesson);
    } else {
      found.unread.push_back({file, lesson.failure()});
    }
  }
  return found;
}

}  // namespace moonscope
