// Each command, from start to exit, on a lesson and on a large run.
#include <fmt/core.h>

#include "tests/benchmarks/measure.h"

namespace moonscope::test {
namespace {

struct Command {
  const char* name;
  const char* start;
  const char* output;
  const char* largeOnly;
};

Figures smallAndLarge(const Command& command) {
  const TemporaryFolder folder;
  const auto best = [&](const std::string& script, const char* rest, int rounds) {
    const std::string line =
        fmt::format(PROGRAM " {} '{}' -o '{}' {}", command.start, scriptNamed(script).string(),
                    (folder / command.output).string(), rest);
    std::vector<double> times(rounds);
    for (double& time : times) time = costOfCommand(line).milliseconds;
    return percentile(times, 0);
  };
  return {{"lesson_ms", best("07-relocation", "", 3)},
          {"large_ms", best("append", command.largeOnly, 1)}};
}

// On 600,000 tables. `layout` stands for the run alone, as it only records the tables and prints
// one.
Figures whyBeyondTheRun() {
  const auto best = [](const char* command) {
    const std::string line =
        fmt::format(PROGRAM " {} '{}' -o /dev/null", command, scriptNamed("leak").string());
    std::vector<double> times(3);
    for (double& time : times) time = costOfCommand(line).milliseconds;
    return percentile(times, 0);
  };
  const double run = best("layout --table app");
  return {{"run_ms", run},
          {"path_more_ms", best("why --table last") - run},
          {"ranking_more_ms", best("why") - run}};
}

}  // namespace

void addCommandRows() {
  addRow("command/why", whyBeyondTheRun);
  for (const Command& command : {
           Command{"trace", "trace", "out.json", "-- 100000"},
           {"layout", "layout --table t", "out.txt", ""},
           {"explain", "explain", "out.txt", "-- 100000"},
           {"profile", "profile", "out.txt", ""},
           {"compare", "compare --lua 5.3,5.4", "out.txt", ""},
           {"render-svg", "render", "out.svg", ""},
           {"render-png", "render", "out.png", ""},
           {"render-pdf", "render", "out.pdf", "--step 1000000-1000100"},
           {"render-gif", "render", "out.gif", "--step 1000000-1000100"},
           {"render-html", "render", "out.html", "--step 1000000-1000100"},
           {"worksheet", "render --worksheet", "out.pdf", ""},
       }) {
    addRow(fmt::format("command/{}", command.name), [=] { return smallAndLarge(command); });
  }
}

}  // namespace moonscope::test
