// Runs that do not end by themselves, or end badly.
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "tests/core/record/each_version.h"

namespace moonscope::test {
namespace {

using namespace std::chrono_literals;

// Each runs in a pcall, again and again, after one table has been made.
SharedTrace runStubbornly(std::string_view code, const RunOptions& options) {
  return run(fmt::format("t = {{1, 2, 3}} while true do pcall(function() {} end) end", code),
             options);
}

void expectEnding(const SharedTrace& trace, Ending ending, const char* words) {
  EXPECT_EQ(trace->outcome.ending, ending) << trace->outcome.message;
  EXPECT_THAT(trace->outcome.message, testing::HasSubstr(words));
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
    expectEnding(runStubbornly(code, options), Ending::TimeLimit, "--timeout");
  }
}

TEST_P(Limit, OnMemoryCoversTheHeapAndTheOutput) {
  options.limits.memoryMib = 16;
  for (const char* code : {"local s = 'x' while true do s = s .. s end",
                           "local f while true do local g = f; f = function() return g end end",
                           "print(('x'):rep(100000))"}) {
    expectEnding(runStubbornly(code, options), Ending::MemoryLimit, "--max-memory");
  }
}

TEST_P(Limit, OnEventsEndsWithAWholeOperation) {
  options.limits.events = 20'000;
  const SharedTrace trace = runStubbornly("u = {} for i = 1, 1e9 do u[-i] = i end", options);
  expectEnding(trace, Ending::EventLimit, "--max-events");
  EXPECT_GE(trace->lastStep().number, 20'000U);
  EXPECT_LT(EventReader{trace}.at(trace->lastStep()).operation.first.number, 20'002U);
  EXPECT_FALSE(finalState(trace, "u")->isResizing());
}

TEST(Growth, OfAStringInATableTakesMemoryForOnlyItsLongestForm) {
  RunOptions options;
  options.limits.memoryMib = 16;
  const SharedTrace trace =
      run("t = {''} for i = 1, 4000 do t[1] = t[1] .. ('%09d'):format(i); t[2] = 'n' .. i end",
          options);
  EXPECT_EQ(trace->outcome, Outcome{});
  EXPECT_LT(trace->strings.totalBytes(), 100'000U);
  const auto writes = eventsOf<event::Write>(trace);
  const auto text = [&](Value value) { return trace->strings[value.asString()]; };
  const event::Write& last = writes.at(writes.size() - 2).event;
  EXPECT_EQ(text(last.value), std::string{text(last.previous)} + "000004000");
  EXPECT_EQ(text(last.value).size(), 36'000U);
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
  expectEnding(*trace, Ending::Stopped, "stopped");
}

TEST(Worker, ThatCrashesOrIsKilledIsReported) {
  RunOptions options;
  options.trusted = true;
  expectEnding(runStubbornly("package.loadlib('" C_MODULE "', 'crash')()", options),
               Ending::Crashed, "signal 11");
  expectEnding(
      runStubbornly("for i = 1, 20000 do t[1] = i end package.loadlib('" C_MODULE "', 'vanish')()",
                    options),
      Ending::Crashed, "signal 9");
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
