// Every lesson's stops and claims, against its trace on each version that it offers.
#include <sstream>

#include "core/explain/lessons/lesson_check.h"
#include "core/explain/lessons/lesson_writer.h"
#include "core/explain/lessons/route.h"
#include "core/text/run_text.h"
#include "tests/core/explain/explaining.h"

namespace moonscope::test {
namespace {

std::vector<Lesson> lessonsIn(Language language) {
  const LessonFolder folder = loadLessons(sourceAssets() / "lessons", language);
  if (!folder.unread.empty()) throw std::runtime_error(folder.unread.front().why.message);
  return folder.lessons;
}

Lesson lessonNumber(std::size_t number) { return lessonsIn(Language::English).at(number - 1); }

bool hasClaimFor(const Lesson& lesson, LuaVersion version) {
  const Json notes = parseWritten(lesson.notes);
  return std::ranges::any_of(Written{notes}["claims"].items("claim"), [&](const Written& claim) {
    return !claim.has("versions") ||
           std::ranges::count(claim["versions"].items({}), version, &Written::version) > 0;
  });
}

TEST(Lessons, StopsAndClaimsHoldOnEveryVersionOffered) {
  const LessonRunner runner = [](const std::string& script, LuaVersion version, Topic topic) {
    return runWith(script, {topic}, version);
  };
  for (const Lesson& lesson : lessonsIn(Language::English)) {
    for (const LuaVersion version : lesson.versions) {
      if (!isTried(version)) continue;
      SCOPED_TRACE(fmt::format("{} on {}", lesson.id, versionName(version)));
      const SharedTrace trace = runWith(lesson.script, {lesson.topic}, version);
      // One claim about a longer run fills a million slots.
      EXPECT_THAT(sanitized ? faultsIn(lesson, trace, english())
                            : checkLesson(lesson, {version}, runner, english()).faults,
                  IsEmpty());
      const Route route = routeOf(lesson, trace);
      EXPECT_GE(route.stops.size(), 3);
      EXPECT_TRUE(std::ranges::is_sorted(route.stops, {}, &GuidedStop::index));
      EXPECT_TRUE(route.questionBefore && hasClaimFor(lesson, version));
    }
  }
}

TEST(Lessons, EachKindOfFaultIsNamed) {
  const TemporaryFolder folder;
  writeFile(folder / "a.json",
            R"j({"title": "T", "question": "Q", "answer": "A", "versions": ["5.4"], "minuets": 1,
    "script": ["local t = {}", "t.x = 1", "-- nothing", "print(t.x)"], "question_before": {"line": 2},
    "title": "U", "preferred": "5.1", "answer_at": {"line": 3}, "ends_in_error": true,
    "stops": [{"line": 1, "note": "early"}, {"line": 2, "event": "insert", "occurrence": 2, "note": "twice"},
              {"line": 2, "event": "insert", "expect": {"node": 1, "knode": 0}, "note": "where"},
              {"line": 0, "note": "gone"}, {"line": 2, "versions": ["5.1"], "note": "never"}],
    "claims": [{"prints": "2\n", "tables": {"u": {}}}, {"append": "t.y = 1", "tables": {"t": {"nodes": 1}}}, {"prints": 1}]})j");
  const Lesson lesson = *loadLesson(folder / "a.json", Language::English);
  const LessonRunner runner = [](const std::string& script, LuaVersion version, Topic /*topic*/) {
    return run(script, version);
  };
  EXPECT_THAT(checkLesson(lesson, lesson.versions, runner, english()).faults,
              ElementsAre("the script in a.json: it is meant to end in an error, and does not",
                          "stop 1 (“early”): it comes before the step of the question",
                          "stop 2 (“twice”): it asks for occurrence 2, and line 2 has 1",
                          "stop 3 (“where”): node is 0, not 1",
                          "stop 3 (“where”): its step has no “knode” to expect",
                          "stop 4 (“gone”): its line has been deleted",
                          "stop 5 (“never”): it is for no version that the lesson offers",
                          "the answer's step: line 3 has no step in this view",
                          R"(claim 1: prints is "1\n", not "2\n")",
                          "claim 1: there is no table u at the end",
                          "claim 2: it is meant to end in an error, and does not",
                          "claim 2: t: nodes is 2, not 1",
                          R"(claim 3: "prints" should be a text, in quotes)",
                          HasSubstr("the lesson: there is no field “minuets”"),
                          "the lesson: “title” is given twice, and only the last counts",
                          "the lesson: its preferred version is not among its versions"));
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

TEST(Lessons, StopsSurviveAnotherSeedAndAddedLines) {
  for (const Lesson& lesson : lessonsIn(Language::English)) {
    RunOptions options;
    options.topics.add(lesson.topic);
    options.version = std::min(lesson.preferred, installedVersions().back());
    const std::size_t stops = routeOf(lesson, run(lesson.script, options)).stops.size();
    options.seed = 987654321;
    EXPECT_EQ(routeOf(lesson, run(lesson.script + "u = {1}", options)).stops.size(), stops)
        << lesson.id;
  }
}

// Their numbers, from 1.
std::vector<std::size_t> stopsAfter(const Lesson& lesson, const std::string& from,
                                    const std::string& to) {
  std::string script = lesson.script;
  script.replace(script.find(from), from.size(), to);
  const SharedTrace trace = runWith(script, {lesson.topic}, lesson.preferred);
  Route route = routeOf(lesson, trace);
  keepStopsToldAlike(route, lesson, trace, runWith(lesson.script, {lesson.topic}, lesson.preferred),
                     english());
  std::vector<std::size_t> numbers(route.stops.size());
  std::ranges::transform(route.stops, numbers.begin(),
                         [](const GuidedStop& stop) { return stop.index + 1; });
  return numbers;
}

TEST(Lessons, EveryStopSurvivesACommentAboveTheScript) {
  for (const Lesson& lesson : lessonsIn(Language::English))
    EXPECT_EQ(stopsAfter(lesson, "", "-- mine\n"), stopsAfter(lesson, "", "")) << lesson.id;
}

TEST(Lessons, NoStopOutlastsAnEditThatChangesWhatLeadsUpToIt) {
  EXPECT_THAT(stopsAfter(lessonNumber(28), "window.name", "'help'"), IsEmpty());
  const Lesson ages = lessonNumber(30);
  EXPECT_THAT(stopsAfter(ages, linesOf(ages.script)[1], ""), IsEmpty());
  // The fourth names a hole at 7.
  EXPECT_THAT(stopsAfter(lessonNumber(8), "t[6]", "t[7]"), ElementsAre(1, 3, 6, 7));
  Lesson vague = lessonNumber(8);
  for (LessonStop& stop : vague.stops) stop.expected.clear();
  EXPECT_THAT(stopsAfter(vague, "t[6]", "t[9]"), ElementsAre(1));
}

TEST(Lessons, StopsFollowTheirLinesThroughAnEditWhereTheyStillApply) {
  const Lesson rehash = lessonNumber(8);
  EXPECT_THAT(stopsAfter(rehash, "local", "-- mine\r\n\r\nlocal"), ElementsAre(1, 2, 3, 4, 6, 7));
  // The second quotes the 6, and the fourth and sixth expect an array of 8.
  EXPECT_THAT(stopsAfter(rehash, "t[6]", "print(0)\nt[9]"), ElementsAre(1, 3, 7));
  EXPECT_THAT(stopsAfter(rehash, "t[0] = \"zero\"", ""), ElementsAre(1, 2, 3, 4, 6));
  EXPECT_THAT(stopsAfter(rehash, rehash.script, "u = {}\nu.x = 1"), IsEmpty());
}

TEST(Lessons, AStopMadeAtAnyStepIsFoundThereAgain) {
  const TemporaryFolder folder;
  for (const std::size_t number : {7, 21, 23, 25, 26}) {
    const Lesson model = lessonNumber(number);
    const SharedTrace trace = runWith(model.script, {model.topic});
    const EventReader events{trace};
    LessonWriter writer{*trace, model.topic, Language::Chinese};
    for (const LessonWords part : {LessonWords::Title, LessonWords::Question, LessonWords::Answer})
      writer.setWords(part, "文字");
    std::vector<Step> steps;
    for (auto step = events.nextShown({model.topic}, {}); step && steps.size() < 40;
         step = events.nextShown({model.topic}, *step)) {
      const std::optional<Anchor> anchor = anchorAt(*step, model.topic, events);
      if (!anchor) continue;  // before the first line
      writer.setNote(steps.size(), "0 1 2 `nil`");
      writer.moveStop(steps.size(), *anchor, fieldsAt(*step, events));
      steps.push_back(*step);
    }
    ASSERT_GE(steps.size(), 5) << model.id;
    writeFile(folder / "a.json", *writer.notes(LessonWriter::Script::Inside));
    const Lesson lesson = *loadLesson(folder / "a.json", Language::English);
    EXPECT_EQ(lesson.script, model.script);
    EXPECT_THAT(faultsIn(lesson, trace, english()), IsEmpty());
    EXPECT_TRUE(std::ranges::equal(routeOf(lesson, trace).stops, steps, {}, &GuidedStop::step))
        << model.id;
  }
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
  const TemporaryFolder folder;
  const auto faultOf = [&](std::string_view notes) {
    writeFile(folder / "mine.json", notes);
    return loadLessons(folder.path(), Language::English).unread.at(0).why.message;
  };
  EXPECT_THAT(faultOf(R"({"title": "Mine"})"), HasSubstr("mine.lua cannot be read with it"));
  writeFile(folder / "mine.lua", "t = {}");
  EXPECT_THAT(faultOf(R"({"title": "Mine"})"), HasSubstr(R"(mine.json: it has no "question")"));
  EXPECT_THAT(
      faultOf(R"({"title": "T", "question": "Q", "answer": "A", "stops": [{"line": "2"}]})"),
      HasSubstr(R"(stop 1: "line" should be a number)"));
  EXPECT_THAT(faultOf(R"({"format": "moonscope-lesson", "version": 3})"),
              HasSubstr("later Moonscope"));
}

}  // namespace
}  // namespace moonscope::test
