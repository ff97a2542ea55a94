// A sentence that no test reaches could have a placeholder that nothing fills. So this marks every
// entry with its key, runs scripts that should reach them all, and looks for each mark.
#include <nlohmann/json.hpp>
#include <set>

#include "core/explain/compare/comparison.h"
#include "core/explain/lessons/lessons.h"
#include "core/explain/narration/ending.h"
#include "core/explain/narration/story.h"
#include "core/explain/quiz/on_paper.h"
#include "core/explain/quiz/questions.h"
#include "core/trace/trace_builder.h"
#include "tests/core/bytecode/samples.h"
#include "tests/core/explain/explaining.h"
#include "tests/core/explain/remedies.h"
#include "tests/core/explain/topic_samples.h"
#include "tests/support/random_script.h"

namespace moonscope::test {
namespace {

using enum LuaVersion;

class Coverage {
 public:
  explicit Coverage(const std::string& file) {
    const TemporaryFolder assets;
    std::filesystem::create_directory(assets / "text");
    std::filesystem::copy(sourceAssets() / "text/en", assets / "text/en");
    const std::filesystem::path path = assets / ("text/en/" + file + ".json");
    auto entries = nlohmann::json::parse(readFile(path)).get<std::map<std::string, std::string>>();
    for (auto& [key, pattern] : entries) {
      pattern = fmt::format("\a{}\b{}", key, pattern);
      unseen_.insert(key);
    }
    writeFile(path, nlohmann::json(entries).dump());
    text_ = *Text::load(assets.path(), Language::English);
  }

  const Text& text() const { return text_; }
  const std::set<std::string>& unseen() const { return unseen_; }

  void see(const std::string& words) {
    for (std::size_t at = words.find('\a'); at != std::string::npos;
         at = words.find('\a', at + 1)) {
      unseen_.erase(words.substr(at + 1, words.find('\b', at) - at - 1));
    }
  }

 private:
  Text text_;
  std::set<std::string> unseen_;
};

std::vector<std::string> teachingScripts() {
  std::vector<std::string> scripts;
  const LessonFolder folder = loadLessons(sourceAssets() / "lessons", Language::English);
  for (const Lesson& lesson : folder.lessons) scripts.push_back(lesson.script);
  scripts.push_back(readFile(sourceFolder() / "tests/core/explain/oddities.lua"));
  scripts.push_back(randomScript({11, 10, 60, Collector::Running}));
  return scripts;
}

// What real Lua gives only by accident, or never.
SharedTrace mishaps(Ending ending) {
  TraceBuilder builder;
  const SiteId site = builder.addSite({builder.addSource({"test.lua", ""}), 1, ""});
  builder.begin({OperationKind::Create, TableId{1}, site});
  builder.add(event::Create{});
  builder.begin({OperationKind::Observe, TableId{1}, site});
  for (const auto what : {Discrepancy::Header, Discrepancy::Content, Discrepancy::Result}) {
    builder.add(event::Mismatch{what});
  }
  for (std::size_t cause = 0; cause < namesOf(SnapshotCause{}).size(); ++cause) {
    builder.add(event::Snapshot{convert<SnapshotCause>(cause), {1}, {}, {Value::integer(1)}});
  }
  builder.begin({OperationKind::Observe, {}, site});
  builder.add(event::Objects{ObjectChange::Stepped});
  return builder.finish({ending});
}

void forEachTeachingTrace(const std::function<void(const SharedTrace&)>& visit) {
  for (const std::string& script : teachingScripts()) {
    for (const LuaVersion version : allVersions) visit(run(script, version));
  }
  visit(mishaps(Ending::Finished));
}

class Sentences : public testing::Test {
  void SetUp() override {
    if (installedVersions().size() < allVersions.size()) GTEST_SKIP() << "needs Lua 5.5";
  }
};

TEST_F(Sentences, OfNarrationAreAllReached) {
  Coverage coverage{"narration"};
  forEachTeachingTrace([&](const SharedTrace& trace) {
    forEachMoment(trace, [&](const Moment& moment, Replay& replay) {
      const Narration told = narrate(moment, replay.events(), coverage.text());
      coverage.see(told.label + told.title + told.body + told.aside);
    });
  });
  EXPECT_THAT(coverage.unseen(), IsEmpty());
}

TEST_F(Sentences, OfMetamethodsAreAllReached) {
  Coverage coverage{"metamethods"};
  const std::string script =
      readFile(sourceFolder() / "tests/core/explain/metamethod_oddities.lua");
  for (const LuaVersion version : allVersions) {
    forEachMoment(run(script, version), [&](const Moment& moment, Replay& replay) {
      const Narration told = narrate(moment, replay.events(), coverage.text());
      coverage.see(told.title + told.body + told.aside);
    });
  }
  EXPECT_THAT(coverage.unseen(), IsEmpty());
}

TEST_F(Sentences, OfEndingsAreAllReached) {
  Coverage coverage{"ending"};
  std::vector<SharedTrace> traces;
  for (const char* script : {"print(1)", "pcall(io.open, 'x')", "error('x')", "os.exit(3)"})
    traces.push_back(run(script));
  for (const Ending ending :
       {Ending::ScriptError, Ending::TimeLimit, Ending::Stopped, Ending::Crashed})
    traces.push_back(mishaps(ending));
  for (const SharedTrace& trace : traces) {
    const Narration told = narrateEnding(*trace, coverage.text());
    coverage.see(told.label + told.title + told.body + told.aside);
  }
  EXPECT_THAT(coverage.unseen(), IsEmpty());
}

TEST_F(Sentences, OfOtherTopicsAreAllReached) {
  Coverage coverage{"topics"};
  const auto see = [&](const Moment& moment, Replay& replay) {
    const Narration told = narrate(moment, replay.events(), coverage.text());
    coverage.see(told.label + told.title + told.body + told.aside);
    coverage.see(told.outline.title);
    const auto isCurrent = [](const OutlineLine& line) {
      return line.progress == Progress::Current;
    };
    EXPECT_EQ(std::count_if(told.outline.lines.begin(), told.outline.lines.end(), isCurrent), 1);
    EXPECT_THAT(told.body, Not(IsEmpty())) << told.title;
  };
  const auto narrateAll = [&](const std::string& script, Topic topic) {
    for (const LuaVersion version : allVersions)
      forEachMoment(runWith(script, {topic}, version), see, topic);
  };
  const LessonFolder folder = loadLessons(sourceAssets() / "lessons", Language::English);
  for (const Lesson& lesson : folder.lessons) {
    if (lesson.topic != Topic::Tables && !showsGraph(lesson.topic))
      narrateAll(lesson.script, lesson.topic);
  }
  for (const Topic topic : allTopics) {
    narrateAll(readFile(sourceFolder() / "tests/core/explain/topic_oddities.lua"), topic);
  }
  narrateAll("local t = {} for i = 1, 400 do t[i] = 'k' .. i end t = nil collectgarbage()",
             Topic::Strings);
  forEachMoment(externalStringTrace(), see, Topic::Strings);
  for (const Topic topic : allTopics) forEachMoment(versionOneTrace(), see, topic);
  EXPECT_THAT(coverage.unseen(), IsEmpty());
}

TEST_F(Sentences, OfTheGraphAreAllReached) {
  std::vector<SharedTrace> traces{versionOneTrace()};
  std::vector<std::string> scripts{
      readFile(sourceFolder() / "tests/core/explain/graph_oddities.lua"),
      "collectgarbage() local list for _ = 1, 250 do list = {list} end list = nil "
      "for _ = 1, 2 do repeat until collectgarbage('step') end"};
  const LessonFolder folder = loadLessons(sourceAssets() / "lessons", Language::English);
  for (const Lesson& lesson : folder.lessons) {
    if (showsGraph(lesson.topic)) scripts.push_back(lesson.script);
  }
  for (const std::string& script : scripts) {
    for (const LuaVersion version : {Lua53, Lua54})
      traces.push_back(runWith(script, {Topic::Gc}, version));
  }
  for (const char* file : {"objects", "collector"}) {
    Coverage coverage{file};
    for (const SharedTrace& trace : traces) {
      // Of the long loops, a few passes will do.
      std::map<std::uint32_t, int> toldAtSite;
      Replay replay{trace};
      for (const Step step : trace->topicSteps[ordinal(Topic::Gc)]) {
        const Record record = replay.events().at(step);
        const auto* objects = std::get_if<event::Objects>(&record.event);
        if (objects == nullptr ||
            (!isCollectors(objects->change) && ++toldAtSite[record.operation.site.value] > 9))
          continue;
        replay.seek(step);
        const Narration told = narrate(replay.moment(), replay.events(), coverage.text());
        coverage.see(told.label + told.title + told.body + told.aside);
        EXPECT_THAT(told.body, Not(IsEmpty())) << told.title;
      }
    }
    // The tests of core/objects have the answers to questions.
    std::set<std::string> unseen = coverage.unseen();
    std::erase_if(unseen, [](const std::string& key) {
      return std::ranges::any_of(std::array{"ask.", "why.", "how.", "route.", "role.", "weak."},
                                 [&](const char* section) { return key.starts_with(section); });
    });
    EXPECT_THAT(unseen, IsEmpty());
  }
}

TEST_F(Sentences, OfTheStackAreAllReached) {
  Coverage coverage{"stack"};
  const auto see = [&](const Moment& moment, Replay& replay) {
    const Narration told = narrate(moment, replay.events(), coverage.text());
    coverage.see(told.label + told.title + told.body + told.aside);
  };
  for (const LuaVersion version : {Lua51, Lua55}) {
    for (const char* script : {"stack/api.lua", "explain/stack_oddities.lua"}) {
      forEachMoment(
          runWith(readFile(sourceFolder() / "tests/core" / script), {Topic::Stack}, version), see,
          Topic::Stack);
    }
  }
  forEachMoment(versionOneTrace(), see, Topic::Stack);
  EXPECT_THAT(coverage.unseen(), IsEmpty());
}

TEST_F(Sentences, OfInstructionsAreAllReached) {
  Coverage coverage{"instruction"};
  const auto see = [&](const Moment& moment, Replay& replay) {
    const Narration told = narrate(moment, replay.events(), coverage.text());
    coverage.see(told.title + told.body + told.aside);
  };
  for (const LuaVersion version : {Lua51, Lua55})
    forEachMoment(runWith(everyOpcode(version), {Topic::Stack}, version), see, Topic::Stack);
  forEachMoment(versionOneTrace(), see, Topic::Stack);
  EXPECT_THAT(coverage.unseen(), IsEmpty());
}

TEST_F(Sentences, OfStoriesAreAllReached) {
  Coverage coverage{"story"};
  const auto tellAll = [&](const Moment& moment, Replay& replay) {
    if (!moment.after || moment.after->array.size() + moment.after->nodes.size() > 8) return;
    const auto tell = [&](Place place) {
      const Story story = storyOf(replay, moment.operation.table, place, coverage.text());
      coverage.see(story.title);
      for (const std::string& line : story.lines) coverage.see(line);
    };
    for (std::uint32_t slot = 1; slot <= moment.after->array.size(); ++slot)
      tell(Place::slot(slot));
    for (std::uint32_t node = 0; node < moment.after->nodes.size(); ++node) {
      tell(Place::at(NodeIndex{node}));
    }
  };
  for (const std::string& script : teachingScripts()) forEachMoment(run(script), tellAll);
  forEachMoment(mishaps(Ending::Finished), tellAll);
  EXPECT_THAT(coverage.unseen(), IsEmpty());
}

TEST_F(Sentences, OfQuestionsAreAllReached) {
  Coverage coverage{"questions"};
  Replay hashed{run("local t = {a = 1, [0.5] = 2}")};
  for (const std::string& fact : hashFacts(hashed, hashed.trace().scriptTables.front(), Step{1},
                                           hashed.trace().lastStep(), coverage.text()))
    coverage.see(fact);
  Quiz onStack{runWith("local a = 1 local b = -a", {Topic::Stack}, Lua54), Topic::Stack};
  for (const Question& question : onStack.worksheet(1, coverage.text()))
    coverage.see(question.prompt + question.inputHint + question.why);
  for (const LuaVersion version : {Lua53, Lua54}) {
    Quiz quiz{run(randomScript({11, 10, 60}), version)};
    for (const Question& question : quiz.worksheet(200, coverage.text())) {
      coverage.see(question.prompt + question.inputHint + question.answer + question.why);
    }
  }
  EXPECT_THAT(coverage.unseen(), IsEmpty());
}

TEST_F(Sentences, OfComparisonsAreAllReached) {
  Coverage coverage{"comparison"};
  const auto compare = [&](const std::vector<SharedTrace>& traces) {
    const Comparison comparison{traces};
    const Text& text = coverage.text();
    for (const auto& found :
         {comparison.firstDifference(text), comparison.firstVisibleDifference(text)}) {
      const Difference difference = found.value_or(Difference{});
      coverage.see(difference.title + difference.why);
      for (const std::string& side : difference.sides) coverage.see(side);
    }
    const SideEnding ending = comparison.ending(0, text);
    coverage.see(comparison.outputVerdict(text) + ending.summary);
    for (const std::string& table : ending.tables) coverage.see(table);
  };
  const auto across = [&](std::string_view script, LuaVersion from = Lua51, LuaVersion to = Lua55) {
    std::vector<SharedTrace> traces;
    for (const LuaVersion version : allVersions) {
      if (version >= from && version <= to) traces.push_back(run(script, version));
    }
    compare(traces);
  };
  for (const char* name :
       {"length-skips-one-gap", "nil-store-shrinks-table", "next-dead-string-key",
        "pairs-order-explicit-indices", "pairs-order-string-seed"}) {
    across(puzzle(name));
  }
  across("t = {[0.1] = 1, [0.2] = 2, [0.3] = 3} print(1)");
  across("t = {} for n = 1, 8 do t[('k'):rep(50) .. n] = n end");
  across("t = {} for n = 1, 8 do t[{}] = n end");
  across("t = {} for n = 1, 30 do t['k' .. n] = n end", Lua53, Lua54);
  across("t = {[12] = 1, [13] = 2, [14] = 3, [24] = 4} t[14] = nil t[25] = 5", Lua54);
  across("t = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17}");
  across("t = setmetatable({}, {__newindex = {}}) t.x = 1");
  across("t = {_VERSION} print(t[1] == 'Lua 5.1' and #t)");
  across("t = {} t[2^53] = 1 t[2^53 + 1] = 2 t[9007199254740993] = 3 print(1 // 1)");
  across("t = {} t[1] = 1 next(t, 1.0)", Lua52, Lua53);
  across("t = setmetatable({1}, {__len = function() return 5 end}) print(#t)");
  across(
      "t = setmetatable({}, {__mode = 'k'}) do local k = {} t[k] = {k} end "
      "collectgarbage() collectgarbage() next(t)");
  across("t = {1} t[1] = _VERSION == 'Lua 5.1' or nil print(#t)");
  across("t = {_VERSION} print(t[1])");
  across(
      "t = {x = 1} t.x = nil collectgarbage(_VERSION == 'Lua 5.4' and 'collect' or 'count') t.x = "
      "2",
      Lua53, Lua54);
  RunOptions shifted;
  shifted.arguments = {std::string(1000, 'x'), std::string(3000, 'x')};
  const std::string objects = "t = {} for n = 1, 30 do t[{}] = n end";
  compare({run(objects), run(objects, shifted)});
  RunOptions reseeded;
  reseeded.seed = 2;
  const std::string strings = puzzle("pairs-order-string-seed");
  compare({run(strings), run(strings, reseeded)});
  for (const auto ending : {Ending::TimeLimit, Ending::Stopped, Ending::Crashed}) {
    compare({mishaps(ending), mishaps(ending)});
  }
  EXPECT_THAT(coverage.unseen(), IsEmpty());
}

TEST_F(Sentences, OfFindingsAreAllReached) {
  Coverage coverage{"profile"};
  const auto examine = [&](const SharedTrace& trace) {
    for (const Finding& finding : profileOf(trace, coverage.text()).findings) {
      coverage.see(finding.title + finding.evidence + finding.remedy);
    }
  };
  for (const Remedy& remedy : remedies()) {
    examine(run(remedy.before, remedy.from));
    examine(run(remedy.before, remedy.to));
  }
  EXPECT_THAT(coverage.unseen(), IsEmpty());
}

}  // namespace
}  // namespace moonscope::test
