// Every lesson's stops and claims, against its trace on each version that it offers.
#include "core/explain/lessons/lessons.h"

#include <nlohmann/json.hpp>
#include <sstream>

#include "core/text/literal.h"
#include "core/text/prose.h"
#include "tests/core/explain/explaining.h"

namespace moonscope::test {
namespace {

using nlohmann::json;

json notesOf(const Lesson& lesson) {
  return json::parse(readFile(std::filesystem::path{lesson.file}.replace_extension(".json")));
}

bool appliesTo(const json& item, LuaVersion version) {
  const json versions = item.value("versions", json::array({versionName(version)}));
  return std::find(versions.begin(), versions.end(), versionName(version)) != versions.end();
}

template <class Field>
json asWritten(const Trace& trace, const Field& field) {
  if constexpr (std::is_same_v<Field, Value>) {
    return literal(trace, field);
  } else if constexpr (std::is_same_v<Field, Place>) {
    return fmt::format("{} {}", field.inArray() ? "slot" : "node", field.index);
  } else if constexpr (std::is_enum_v<Field>) {
    return namesOf(field).at(ordinal(field));
  } else if constexpr (std::is_arithmetic_v<Field>) {
    return field;
  } else if constexpr (requires { Field::none; }) {
    return field ? json(field.value) : json("none");
  } else {
    return nullptr;
  }
}

json fieldsAt(const SharedTrace& trace, Step step) {
  json fields;
  std::visit(
      [&](const auto& event) {
        event.fields(event, [&](const char* name, const auto& field) {
          fields[name] = asWritten(*trace, field);
        });
      },
      EventReader{trace}.at(step).event);
  return fields;
}

void checkStops(const Lesson& lesson, const SharedTrace& trace) {
  const Route route = routeOf(lesson, trace);
  const std::vector<GuidedStop>& found = route.stops;
  const json stops = notesOf(lesson).at("stops");
  std::size_t next = 0;
  for (const json& stop : stops) {
    if (!appliesTo(stop, trace->info.version)) continue;
    // They are found, and in the order that they are written.
    ASSERT_TRUE(next < found.size() &&
                found[next].note ==
                    fromBackticks(stop.at("note").at("en").get<std::string>(), Markup::Code))
        << stop;
    const json fields = fieldsAt(trace, found[next++].step);
    const json expected = stop.value("expect", json::object());
    for (const auto& field : expected.items()) {
      EXPECT_EQ(fields.value(field.key(), json{}), field.value()) << field.key() << " in " << stop;
    }
  }
  ASSERT_GE(next, 3);
  // A clicker steps on from the question, and must pass every stop.
  EXPECT_TRUE(route.questionBefore && *route.questionBefore <= found.front().step);
  EXPECT_EQ(route.answerAt.has_value(), lesson.answerAt.has_value());
}

void checkClaim(const json& claim, const SharedTrace& trace) {
  EXPECT_EQ(trace->outcome.ending, Ending::Finished) << trace->outcome.message;
  EXPECT_EQ(trace->mismatches, 0);
  if (claim.contains("prints")) {
    EXPECT_EQ(trace->outputText, claim.at("prints").get<std::string>());
  }
  const json tables = claim.value("tables", json::object());
  for (const auto& table : tables.items()) {
    const TableId id = trace->findTable(table.key(), trace->lastStep()).value_or(TableId{});
    const TableState* state = trace->checkpoints.back().world.find(id);
    ASSERT_NE(state, nullptr) << table.key();
    const json actual{{"array", state->array.size()},
                      {"nodes", state->nodes.size()},
                      {"rehashes", state->rehashes}};
    EXPECT_EQ(actual, table.value()) << table.key();
  }
}

std::vector<Lesson> lessonsIn(Language language) {
  Result<std::vector<Lesson>> lessons = loadLessons(sourceAssets(), language);
  if (!lessons) throw std::runtime_error(lessons.failure().message);
  return *lessons;
}

TEST(Lessons, StopsAndClaimsHoldOnEveryVersionOffered) {
  for (const Lesson& lesson : lessonsIn(Language::English)) {
    const json claims = notesOf(lesson).at("claims");
    for (const LuaVersion version : lesson.versions) {
      if (!isTried(version)) continue;
      SCOPED_TRACE(fmt::format("{} on {}", lesson.id, versionName(version)));
      const SharedTrace trace = runWith(lesson.script, {lesson.topic}, version);
      checkStops(lesson, trace);
      int checked = 0;
      for (const json& claim : claims) {
        if (!appliesTo(claim, version)) continue;
        const std::string appended = claim.value("append", "");
        if (sanitized && !appended.empty()) continue;  // one fills a million slots
        checkClaim(claim, appended.empty() ? trace : run(lesson.script + appended, version));
        ++checked;
      }
      EXPECT_GT(checked, 0);
    }
  }
}

TEST(Lessons, FillNinetyMinutesAndAreAllTranslated) {
  const std::vector<Lesson> originals = lessonsIn(Language::English);
  const std::vector<Lesson> translations = lessonsIn(Language::Chinese);
  ASSERT_GE(originals.size(), 15);
  int minutes = 0;
  for (std::size_t index = 0; index < originals.size(); ++index) {
    const Lesson& original = originals[index];
    minutes += original.topic == Topic::Tables ? original.minutes : 0;
    for (const auto part :
         {&Lesson::chapter, &Lesson::title, &Lesson::question, &Lesson::answer, &Lesson::nowTry}) {
      EXPECT_NE(original.*part, translations[index].*part);
    }
    for (std::size_t stop = 0; stop < original.stops.size(); ++stop) {
      EXPECT_NE(original.stops[stop].note, translations[index].stops[stop].note);
    }
  }
  EXPECT_GE(minutes, 90);
}

TEST(Lessons, ScriptsAndWordsFitASlide) {
  constexpr std::size_t columns = 33;
  constexpr std::size_t caption = 330;
  for (const Lesson& lesson : lessonsIn(Language::English)) {
    std::istringstream script{lesson.script};
    for (std::string line; std::getline(script, line);) EXPECT_LE(line.size(), columns) << line;
    std::vector<std::string> pages{lesson.question, lesson.answer, lesson.nowTry};
    for (const LessonStop& stop : lesson.stops) pages.push_back(stop.note);
    for (const std::string& page : pages) EXPECT_LE(withoutMarks(page).size(), caption) << page;
  }
}

TEST(Lessons, StopsSurviveAnotherSeedAndAddedLinesButNotEdits) {
  for (const Lesson& lesson : lessonsIn(Language::English)) {
    RunOptions options;
    options.topics.add(lesson.topic);
    options.version = std::min(lesson.preferred, installedVersions().back());
    const std::size_t stops = routeOf(lesson, run(lesson.script, options)).stops.size();
    options.seed = 987654321;
    EXPECT_EQ(routeOf(lesson, run(lesson.script + "u = {1}", options)).stops.size(), stops)
        << lesson.id;
  }
  const Lesson first = lessonsIn(Language::English).front();
  EXPECT_THAT(routeOf(first, run("\n" + first.script)).stops, IsEmpty());
}

TEST(Lessons, ThoseOfTheFirstFormatKeepEveryStop) {
  for (const char* name : {"24-closures", "26-the-collector"}) {
    const Lesson lesson =
        *loadLesson(sourceFolder() / fmt::format("tests/core/explain/first_lessons/{}.json", name),
                    Language::English);
    for (const LuaVersion version : lesson.versions) {
      if (!isTried(version)) continue;
      std::vector<std::string> notes;
      for (const GuidedStop& stop :
           routeOf(lesson, runWith(lesson.script, {lesson.topic}, version)).stops)
        notes.push_back(stop.note);
      std::vector<std::string> written;
      for (const LessonStop& stop : lesson.stops) written.push_back(stop.note);
      EXPECT_EQ(notes, written) << name << " on " << versionName(version);
    }
  }
}

TEST(Lessons, AFaultyOneIsNamedWithTheCause) {
  const TemporaryFolder assets;
  writeFile(assets / "lessons/mine.json", R"({"title": {"en": "Mine"}})");
  EXPECT_THAT(loadLessons(assets.path(), Language::English).failure().message,
              HasSubstr("there is no mine.lua"));
  writeFile(assets / "lessons/mine.lua", "t = {}");
  EXPECT_THAT(loadLessons(assets.path(), Language::English).failure().message,
              AllOf(HasSubstr("mine.json"), HasSubstr("question")));
}

}  // namespace
}  // namespace moonscope::test
