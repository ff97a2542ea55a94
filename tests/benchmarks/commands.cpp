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

// Eighty students and the bundled exercises. Marking is at its slowest when every answer is wrong,
// and so replayed.
Figures homeworkForEighty() {
  const TemporaryFolder folder;
  const auto timeOf = [&](const std::string& arguments) {
    return costOfCommand(fmt::format("cd '{}' && " PROGRAM " {} 2>/dev/null",
                                     folder.path().string(), arguments))
        .milliseconds;
  };
  std::string list;
  for (int number = 1; number <= 80; ++number) list += fmt::format("Student {}\n", number);
  writeFile(folder / "class.txt", list);
  Figures figures{{"assign_ms", timeOf("assign --students class.txt -o set")},
                  {"practice_ms", timeOf("assign --students class.txt -o practice --practice")},
                  {"print_ms", timeOf("assign --students class.txt -o paper --print")}};
  shell(fmt::format(R"(cd '{}' && mkdir in && for page in set/students/*; do
      sed -nE 's/.*data-assignment=("[^"]*") data-student=("[^"]*").*/{{"format": "moonscope-answers", "assignment": \1,\
"student": \2, "saved": "", "answers": ["9","9","9","9","9","99","9","9","t = {{}}","t = {{}}"]}}/p' "$page" >"in/${{page##*/}}.json"
    done)",
                    folder.path().string()));
  figures["mark_ms"] = timeOf("mark set in -o marks.csv");
  if (readFile(folder / "marks.csv").find("missing") != std::string::npos)
    throw std::runtime_error("some were not marked");
  return figures;
}

}  // namespace

void addCommandRows() {
  addRow("command/homework", homeworkForEighty);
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
