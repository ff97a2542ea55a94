// Runs that do not end by themselves, or end badly.
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <sstream>

#include "core/record/recording.h"
#include "core/trace/json.h"
#include "tests/core/record/each_version.h"

namespace moonscope::test {
namespace {

using namespace std::chrono_literals;

// Each runs in a pcall, again and again, after one table has been made.
SharedTrace runStubbornly(std::string_view code, const RunOptions& options) {
  return run(fmt::format("t = {{1, 2, 3}} while true do pcall(function() {} end) end", code),
             options);
}

void expectEnding(const SharedTrace& trace, Ending ending,
                  std::optional<std::uint64_t> limit = {}) {
  EXPECT_EQ(trace->outcome.ending, ending) << trace->outcome.message;
  EXPECT_EQ(trace->outcome.limit, limit);
  EXPECT_EQ(finalState(trace, "t")->liveSlots, 3U);
  EXPECT_EQ(trace->mismatches, 0U);
}

ON_EVERY_VERSION(Limit);

TEST_P(Limit, OnTimeStopsLoopsInLuaInCAndInFinalizers) {
  options.limits.time = 400ms;
  for (const char* code :
       {"while true do end", "('a'):rep(60):find(('a*'):rep(30) .. 'b')",
        "local spin = function() while true do end end if newproxy then "
        "getmetatable(newproxy(true)).__gc = spin else setmetatable({}, {__gc = spin}) end "
        "collectgarbage()"}) {
    expectEnding(runStubbornly(code, options), Ending::TimeLimit, 400);
  }
}

TEST_P(Limit, OnMemoryNamesWhatWasFull) {
  options.limits.memoryMib = options.limits.leastScaleMib = 24;
  options.limits.traces = 4;
  options.limits.time = 100s;
  constexpr std::array<std::uint64_t, 4> mib{24, 25, 1, 4};
  for (const auto& [code, full] : std::vector<std::pair<const char*, Overflow>>{
           {"local s = ('x'):rep(3e7)", Overflow::Heap},
           {"print(('x'):rep(100000))", Overflow::Text},
           {"t[2] = math.random() .. ('x'):rep(10000) .. math.random()", Overflow::Text},
           {"u = {} for i = 1, 1e9 do u[i] = {} end", Overflow::Steps},
           {"u = {} while true do u[1] = math.random() end", Overflow::Steps},
           {"local f = assert((loadstring or load)(('t.x=t.x '):rep(110000))) f()",
            Overflow::Model}}) {
    const SharedTrace trace = runStubbornly(code, options);
    expectEnding(trace, Ending::MemoryLimit, mib.at(ordinal(full)));
    EXPECT_EQ(trace->outcome.full, full) << code;
    EXPECT_LT(trace->bytes, (options.limits.traceMib() + 1) << 20U) << code;
  }
}

TEST(FullTrace, GivesUpCheckpointsBeforeSteps) {
  const std::string script =
      "t = {} for i = 1, 30000 do t[i] = 0 end for i = 1, 1.5e6 do t[i % 117 * 256 + 1] = 1 end";
  RunOptions options;
  options.limits.time = 200s;
  const SharedTrace roomy = run(script, options);
  options.limits.traces = options.limits.traceMib() / 3;
  const SharedTrace tight = run(script, options);
  EXPECT_EQ(tight->outcome, Outcome{});
  EXPECT_LT(tight->checkpoints.size(), roomy->checkpoints.size());
  Replay replay{tight};
  replay.seek({tight->lastStep().number / 2});
  EXPECT_EQ(replay.table(tableNamed(tight, "t"))->array[256].value, Value::integer(1));
}

TEST_P(Limit, OnEventsEndsWithAWholeOperation) {
  options.limits.events = 20'000;
  const SharedTrace trace = runStubbornly("u = {} for i = 1, 1e9 do u[-i] = i end", options);
  expectEnding(trace, Ending::EventLimit, 20'000);
  EXPECT_GE(trace->lastStep().number, 20'000U);
  EXPECT_LT(EventReader{trace}.at(trace->lastStep()).operation.first.number, 20'002U);
  EXPECT_FALSE(finalState(trace, "u")->isResizing());
}

TEST(Growth, OfStringsAtEitherEndTakesMemoryForOnlyTheirLongestForms) {
  const SharedTrace trace = run(R"(
    local start = ("="):rep(300)
    t = {start .. "a", start .. "b", "", ("0123456"):rep(3000), ""}
    for i = 1, 2000 do
      local piece = ("%09d"):format(i)
      t[1] = t[1] .. piece; t[2] = t[2] .. piece; t[3] = piece .. t[3]; t[4] = t[4]:sub(6)
      t[5] = "<" .. piece .. t[5] .. ">"
    end
    io.write(table.concat(t)))");
  EXPECT_EQ(trace->outcome, Outcome{});
  EXPECT_LT(trace->strings.totalBytes(), 500'000U);
  std::ostringstream json;
  ASSERT_TRUE(writeJson(*trace, json));
  EXPECT_LT(json.str().size(), 400 * trace->lastStep().number);
  std::istringstream stored{json.str()};
  for (const SharedTrace& each : {trace, *readJson(stored)}) {
    std::string held;
    for (std::uint32_t slot = 0; slot < 5; ++slot) {
      held += each->strings[finalState(each, "t")->array[slot].value.asString()];
    }
    EXPECT_TRUE(held == trace->outputText);
  }
}

TEST(Growth, OfBindingsStopsWhenVariablesOnlySwap) {
  const SharedTrace trace = run("local a, b = {}, {} for i = 1, 10001 do a, b = b, a end");
  EXPECT_LT(trace->bindings.size(), 12U);
  EXPECT_EQ(tableNamed(trace, "a"), trace->scriptTables.at(1));
  EXPECT_EQ(trace->strings[trace->table(trace->scriptTables.at(0)).name], "a");
}

TEST(Stop, EndsTheRunAndOutputArrivesWhileItRuns) {
  std::stop_source stop;
  const RunWatcher watcher{
      [&](Stream, std::string_view) { stop.request_stop(); }, {}, stop.get_token()};
  const auto trace =
      record({"test.lua", "t = {1, 2, 3} print('up') while true do end", {}}, {}, watcher);
  ASSERT_TRUE(trace);
  expectEnding(*trace, Ending::Stopped);
}

TEST(Worker, ThatCrashesOrIsKilledIsReported) {
  RunOptions options;
  options.trusted = true;
  for (const auto& [code, death] : std::vector<std::array<const char*, 2>>{
           {"package.loadlib('" C_MODULE "', 'crash')()", "signal 11"},
           {"for i = 1, 20000 do t[1] = i end package.loadlib('" C_MODULE "', 'vanish')()",
            "signal 9"}}) {
    const SharedTrace trace = runStubbornly(code, options);
    expectEnding(trace, Ending::Crashed);
    EXPECT_THAT(trace->outcome.message, testing::HasSubstr(death));
  }
}

TEST(Recordings, GoOnSideBySideOnOneThreadWithoutWaiting) {
  std::string printed;
  const auto endless =
      Recording::start({"a.lua", "t = {1, 2, 3} print('up') while true do end"}, {},
                       [&](Stream, std::string_view bytes) { printed += bytes; });
  const auto brief = Recording::start({"b.lua", "t = {}"}, {});
  while ((*brief)->feed()) ASSERT_TRUE((*endless)->feed());
  EXPECT_EQ((*(*brief)->finish())->outcome, Outcome{});
  while (printed.empty()) ASSERT_TRUE((*endless)->feed());
  while ((*endless)->feed()) (*endless)->interrupt();
  expectEnding(*(*endless)->finish(), Ending::Stopped);
}

TEST(Worker, DoesNotOutliveTheProgram) {
  // The orphan becomes this process's child, so that its end can be waited for.
  ASSERT_EQ(prctl(PR_SET_CHILD_SUBREAPER, 1), 0);
  if (fork() == 0) {
    const RunWatcher watcher{[](Stream, std::string_view) { std::raise(SIGKILL); }, {}, {}};
    const auto trace =
        record({"test.lua", "print('up') while os.clock() < 60 do end", {}}, {}, watcher);
    _exit(trace ? 0 : 1);
  }
  for (int process = 0; process < 2; ++process) {
    int status = 0;
    ASSERT_GT(wait(&status), 0);
    EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
  }
}

}  // namespace
}  // namespace moonscope::test
