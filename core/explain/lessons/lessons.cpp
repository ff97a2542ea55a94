#include "core/explain/lessons/lessons.h"

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "core/text/literal.h"
#include "core/trace/event_reader.h"
#include "core/trace/former_names.h"

namespace moonscope {
namespace {

// Lines added to a lesson can run for long; its own lines do not.
constexpr std::uint32_t stepsSearchedForStops = 200'000;

std::string translated(const nlohmann::json& words, Language language) {
  const std::string written =
      words.value(std::string{languageCode(language)}, words.at("en").get<std::string>());
  return fromBackticks(displayable(written), Markup::Code);
}

LuaVersion versionFrom(const nlohmann::json& name) {
  const std::optional<LuaVersion> version = parseVersion(name.get<std::string>());
  if (!version) throw std::invalid_argument(name.dump() + " is not a version from 5.1 to 5.5");
  return *version;
}

Topic topicFrom(const std::string& name) {
  if (const std::optional<Topic> topic = topicNamed(name)) return *topic;
  throw std::invalid_argument(fmt::format("\"{}\" is not a topic", name));
}

std::vector<LuaVersion> versionsIn(const nlohmann::json& object, std::vector<LuaVersion> usual) {
  if (!object.contains("versions")) return usual;
  std::vector<LuaVersion> versions;
  for (const nlohmann::json& name : object.at("versions")) versions.push_back(versionFrom(name));
  if (versions.empty()) throw std::invalid_argument("\"versions\" is empty");
  return versions;
}

bool offers(const std::vector<LuaVersion>& versions, LuaVersion version) {
  return std::ranges::find(versions, version) != versions.end();
}

Anchor anchorIn(const nlohmann::json& object) {
  Anchor anchor{object.at("line").get<std::uint32_t>(), object.value("event", ""),
                object.value("table", ""), object.value("change", ""),
                object.value("occurrence", 1)};
  if (anchor.event != "closures" && anchor.event != "heap") return anchor;
  // The first format's. A line's allocations are one step now, and a phase begins before it
  // colours.
  const std::optional<ObjectChange> change = changeFormerlyCalled(anchor.event, anchor.change);
  if (anchor.change == "allocated") return {anchor.line, "objects", "", "", 1};
  return {anchor.line, "objects", "", change ? std::string{nameOf(*change)} : "",
          anchor.occurrence + (anchor.change == "recolored" && anchor.occurrence > 0 ? 1 : 0)};
}

Lesson readLesson(const std::filesystem::path& notesFile, Language language) {
  Lesson lesson;
  lesson.id = notesFile.stem();
  lesson.file = std::filesystem::path{notesFile}.replace_extension(".lua");
  const std::ifstream script{lesson.file, std::ios::binary};
  if (!script)
    throw std::invalid_argument("there is no " + lesson.file.filename().string() + " with it");
  lesson.script = (std::ostringstream{} << script.rdbuf()).str();

  const nlohmann::json notes = nlohmann::json::parse(std::ifstream{notesFile});
  lesson.title = translated(notes.at("title"), language);
  if (notes.contains("chapter")) lesson.chapter = translated(notes.at("chapter"), language);
  lesson.question = translated(notes.at("question"), language);
  lesson.answer = translated(notes.at("answer"), language);
  lesson.nowTry = translated(notes.at("now_try"), language);
  lesson.minutes = notes.at("minutes").get<int>();
  lesson.topic = topicFrom(notes.value("topic", "tables"));
  lesson.versions = versionsIn(notes, {allVersions.begin(), allVersions.end()});
  if (notes.contains("preferred")) lesson.preferred = versionFrom(notes.at("preferred"));
  if (!offers(lesson.versions, lesson.preferred)) lesson.preferred = lesson.versions.front();
  if (notes.contains("question_before"))
    lesson.questionBefore = anchorIn(notes.at("question_before"));
  if (notes.contains("answer_at")) lesson.answerAt = anchorIn(notes.at("answer_at"));
  for (const nlohmann::json& stop : notes.at("stops")) {
    lesson.stops.push_back(
        {anchorIn(stop), versionsIn(stop, lesson.versions), translated(stop.at("note"), language)});
  }
  return lesson;
}

bool isOfKind(const Event& event, const Anchor& anchor) {
  return std::visit(
      [&](const auto& each) {
        if constexpr (requires { each.change; }) {
          if (!anchor.change.empty() && nameOf(each.change) != anchor.change) return false;
        }
        return anchor.event.empty() || each.name == anchor.event;
      },
      event);
}

std::optional<Step> stepOf(const Anchor& anchor, Topic topic, const EventReader& events) {
  const Trace& trace = events.trace();
  std::vector<Step> steps;
  for (auto step = events.nextShown({topic}, {}); step && step->number <= stepsSearchedForStops;
       step = events.nextShown({topic}, *step)) {
    const Record record = events.at(*step);
    const Site& site = trace.site(record.operation.site);
    if (site.source == SourceId{0} && site.line == anchor.line && isOfKind(record.event, anchor) &&
        (anchor.table.empty() || stemOfName(trace, record.operation.table) == anchor.table)) {
      steps.push_back(*step);
    }
  }
  const std::size_t count = std::abs(convert<std::int64_t>(anchor.occurrence));
  if (count == 0 || count > steps.size()) return std::nullopt;
  return steps[anchor.occurrence > 0 ? count - 1 : steps.size() - count];
}

}  // namespace

bool holdsLessonNotes(const std::filesystem::path& file) {
  constexpr std::uintmax_t largest = 1U << 20U;
  std::error_code unreadable;
  if (file.extension() != ".json" || file_size(file, unreadable) > largest) return false;
  const std::string text = (std::ostringstream{} << std::ifstream{file}.rdbuf()).str();
  return text.find("\"stops\"") != text.npos && text.find("\"moonscope-trace\"") == text.npos;
}

Result<Lesson> loadLesson(const std::filesystem::path& notes, Language language) {
  try {
    return readLesson(notes, language);
  } catch (const std::exception& fault) {
    // The JSON library begins with a code of its own, in brackets.
    std::string_view cause = fault.what();
    if (cause.starts_with('[')) cause.remove_prefix(cause.find(' ') + 1);
    return Failure{fmt::format("cannot read {}: {}", notes.string(), cause)};
  }
}

Result<std::vector<Lesson>> loadLessons(const std::filesystem::path& assets, Language language) {
  const std::filesystem::path folder = assets / "lessons";
  std::error_code fault;
  const std::set<std::filesystem::path> files{std::filesystem::directory_iterator{folder, fault},
                                              std::filesystem::directory_iterator{}};
  if (fault) return Failure{fmt::format("cannot read {}: {}", folder.string(), fault.message())};
  std::vector<Lesson> lessons;
  for (const std::filesystem::path& file : files) {
    if (file.extension() != ".json") continue;
    const Result<Lesson> lesson = loadLesson(file, language);
    if (!lesson) return lesson.failure();
    lessons.push_back(*lesson);
  }
  return lessons;
}

Route routeOf(const Lesson& lesson, const SharedTrace& trace) {
  Route found;
  const LuaVersion version = trace->info.version;
  if (!offers(lesson.versions, version)) return found;
  if (!trace->script().text.starts_with(lesson.script)) return found;
  found.hasAddedLines = trace->script().text.size() > lesson.script.size();

  const EventReader events{trace};
  for (const LessonStop& stop : lesson.stops) {
    if (!offers(stop.versions, version)) continue;
    if (const auto step = stepOf(stop.anchor, lesson.topic, events))
      found.stops.push_back({*step, stop.note});
  }
  std::ranges::stable_sort(found.stops, {}, &GuidedStop::step);
  if (lesson.questionBefore)
    found.questionBefore = stepOf(*lesson.questionBefore, lesson.topic, events);
  if (lesson.answerAt) found.answerAt = stepOf(*lesson.answerAt, lesson.topic, events);
  return found;
}

}  // namespace moonscope
