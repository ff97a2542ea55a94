#include "core/trace/replay.h"

#include <gmock/gmock.h>

#include <random>

#include "core/trace/trace_builder.h"
#include "tests/support/random_script.h"
#include "tests/support/support.h"

namespace moonscope::test {
namespace {

using State = std::shared_ptr<const TableState>;

template <class T>
bool sameItems(const PagedVector<T>& a, const PagedVector<T>& b) {
  if (a.size() != b.size()) return false;
  for (std::uint32_t index = 0; index < a.size(); ++index) {
    if (!(a[index] == b[index])) return false;
  }
  return true;
}

bool sameState(const State& a, const State& b) {
  if (!a || !b) return a == b;
  const TableHeader& header = *a;
  return header == *b && sameItems(a->array, b->array) && sameItems(a->nodes, b->nodes) &&
         sameItems(a->old.array, b->old.array) && sameItems(a->old.nodes, b->old.nodes) &&
         sameItems(a->survey, b->survey) && sameItems(a->old.survey, b->old.survey);
}

// Forwards, each step's moment; then backwards, the same again.
void expectBothWaysToAgree(const SharedTrace& trace) {
  Replay replay(trace);
  std::vector<Moment> forwards;
  for (Step step{1}; step <= trace->lastStep(); step = step.next()) {
    const TableId table = replay.events().at(step).operation.table;
    const State before = replay.table(table);
    replay.seek(step);
    forwards.push_back(replay.moment());
    ASSERT_TRUE(sameState(forwards.back().before, before)) << "step " << step.number;
  }
  for (Step step = trace->lastStep(); step > Step{}; step = step.previous()) {
    replay.seek(step);
    const Moment moment = replay.moment();
    const Moment& expected = forwards[step.number - 1];
    ASSERT_TRUE(moment.event == expected.event && sameState(moment.after, expected.after) &&
                sameState(moment.before, expected.before))
        << "step " << step.number;
  }
}

TEST(Replay, AgreesForwardsAndBackwardsAtEveryStep) {
  for (const LuaVersion version :
       sanitized ? std::vector{LuaVersion::Lua54} : installedVersions()) {
    const auto seed = convert<std::uint32_t>(version);
    const SharedTrace trace = run(randomScript({seed, 30, 60, Collector::Running}), version);
    ASSERT_GT(trace->lastStep().number, Journal::capacity);
    expectBothWaysToAgree(trace);
  }
}

TEST(Replay, SeeksAnywhereAcrossCheckpoints) {
  const SharedTrace trace =
      run("local t = {} for i = 1, 150000 do t[i % 3 == 0 and i // 3 or -i * 7 % 4001] = i % 5 > 0 "
          "and i or nil; "
          "local _ = #t end");
  ASSERT_GT(trace->checkpoints.size(), 2U);
  const TableId table = trace->scriptTables.at(0);
  std::mt19937 random(1);
  std::vector<Step> steps{Step{}, trace->lastStep()};
  while (steps.size() < 16)
    steps.push_back({convert<std::uint32_t>(random() % trace->lastStep().number)});
  std::sort(steps.begin(), steps.end());

  // Short moves never use a checkpoint.
  Replay walker(trace);
  std::vector<std::pair<Step, State>> expected;
  for (const Step step : steps) {
    while (walker.step() < step) walker.seek(std::min(step, Step{walker.step().number + 1000}));
    expected.emplace_back(step, walker.table(table));
  }
  std::shuffle(expected.begin(), expected.end(), random);
  Replay seeker(trace);
  for (const auto& [step, state] : expected) {
    seeker.seek(step);
    EXPECT_TRUE(sameState(seeker.table(table), state)) << "step " << step.number;
  }
}

TEST(Events, OfOneOperationCanSpanChunks) {
  const SharedTrace trace = run("local t = {} for i = 1, 32769 do t[-i] = i end");
  const EventReader reader(trace);
  const Step census = trace->marks[ordinal(Mark::Rehash)].back();
  EXPECT_EQ(reader.endOfOperation(census), trace->lastStep());
  const OperationSpan last = reader.at(trace->lastStep()).operation;
  EXPECT_EQ(last.key, Value::integer(-32769));
  EXPECT_EQ(last.number, 32770U);
  EXPECT_EQ(reader.endOfOperation(last.first.previous()), last.first.previous());
}

TEST(Events, OnLibraryTablesCanBePassedOver) {
  const SharedTrace trace = run("local a = {} for i = 1, 20000 do n = i end local b = {} n = 0");
  const EventReader reader(trace);
  const Step second = trace->table(trace->scriptTables.at(1)).created;
  EXPECT_EQ(reader.nextShown(StepFilter{}, Step{1}), second);
  EXPECT_EQ(reader.previousShown(StepFilter{}, second), Step{1});
  EXPECT_EQ(reader.nextShown(StepFilter{}, second), std::nullopt);
  EXPECT_EQ(reader.previousShown(StepFilter{}, Step{1}), std::nullopt);
}

TEST(StepFilter, ShowsTheScriptsTablesOrAllOrOne) {
  const SharedTrace trace = run("local a = {} n = 1 local b = {} a.x = 1");
  const EventReader reader(trace);
  const TableId a = trace->scriptTables.at(0);
  const TableId b = trace->scriptTables.at(1);
  const TableId globals = trace->libraryTables.at(0);
  const auto tablesShown = [&](const StepFilter& filter) {
    std::vector<TableId> tables;
    Step latest;
    for (Step step{1}; step <= trace->lastStep(); step = step.next()) {
      if (!reader.shows(filter, step)) continue;
      EXPECT_EQ(reader.nextShown(filter, latest), step);
      EXPECT_EQ(reader.previousShown(filter, step).value_or(Step{}), latest);
      latest = step;
      const TableId table = reader.at(step).operation.table;
      if (tables.empty() || tables.back() != table) tables.push_back(table);
    }
    EXPECT_EQ(reader.nextShown(filter, latest), std::nullopt);
    return tables;
  };
  EXPECT_EQ(tablesShown({}), (std::vector{a, b, a}));
  EXPECT_EQ(tablesShown({.library = LibraryTables::Shown}), (std::vector{a, globals, b, a}));
  EXPECT_EQ(tablesShown({.only = b}), std::vector{b});
  EXPECT_EQ(tablesShown({.only = globals}), std::vector{globals});
}

TEST(Builder, NamesTheStepOfAnEventThatDoesNotFit) {
  const Value one = Value::integer(1);
  for (const Event& wrong : std::vector<Event>{
           event::Write{Place::slot(3), one, {}}, event::Write{Place::slot(1), one, one},
           event::Read{Place::slot(1), one}, event::Link{NodeIndex{0}, NodeIndex{2}},
           event::Insert{NodeIndex{9}, one, one, NodeIndex{0}}, event::Release{},
           event::Resize{ResizeCause::Rehash, {1U << 31U, 0, {}, {}}}, event::Create{}}) {
    TraceBuilder builder;
    builder.begin(
        {OperationKind::Create, TableId{1}, builder.addSite({builder.addSource({}), 1, {}})});
    builder.add(event::Create{{2, 2, {}, {}}});
    builder.add(wrong);
    EXPECT_THAT([&] { builder.finish({}); },
                testing::ThrowsMessage<BadTrace>(testing::StartsWith("step 2: ")));
  }
}

}  // namespace
}  // namespace moonscope::test
