// Stepping, seeking and JSON, through the library.
#include <fstream>
#include <random>

#include "core/trace/json.h"
#include "core/trace/replay.h"
#include "tests/benchmarks/measure.h"

namespace moonscope::test {
namespace {

Figures seeking(const std::string& name) {
  const SharedTrace trace = recordNamed(name);
  Replay replay(trace);
  const auto visit = [&](Step step) {
    return millisecondsOf([&] {
      replay.seek(step);
      benchmark::DoNotOptimize(replay.moment());
    });
  };
  constexpr std::uint32_t walk = 100;
  std::mt19937 random(1);
  std::vector<double> seeks;
  std::vector<double> steps;
  for (int round = 0; round < 200; ++round) {
    seeks.push_back(visit(
        {convert<std::uint32_t>(random() % (trace->lastStep().number - 2 * walk)) + walk + 1}));
    for (std::uint32_t taken = 0; taken < walk; ++taken) {
      steps.push_back(visit(round % 2 == 0 ? replay.step().next() : replay.step().previous()));
    }
  }
  return {{"events", trace->lastStep().number},
          {"seek_p50_ms", percentile(seeks, 0.5)},
          {"seek_p95_ms", percentile(seeks, 0.95)},
          {"step_p99_ms", percentile(steps, 0.99)},
          {"step_max_ms", percentile(steps, 1)}};
}

Figures streaming(const std::string& name, const char* size) {
  const TemporaryFolder folder;
  RunOptions options;
  options.arguments = {size};
  const SharedTrace trace = recordNamed(name, options);
  const double writing = millisecondsOf([&] {
    std::ofstream file(folder / "trace.json", std::ios::binary);
    if (!writeJson(*trace, file)) throw std::runtime_error("cannot write the trace");
  });
  const double reading = millisecondsOf([&] {
    std::ifstream file(folder / "trace.json", std::ios::binary);
    if (!readJson(file)) throw std::runtime_error("cannot read the trace");
  });
  const double megabytes = convert<double>(file_size(folder / "trace.json")) / 1e6;
  return {{"mb", megabytes},
          {"export_mb_s", megabytes / writing * 1000},
          {"import_mb_s", megabytes / reading * 1000}};
}

}  // namespace

void addReplayRows() {
  for (const char* name : {"append", "string-keys", "small-objects", "graph"}) {
    addRow(std::string{"seek/"} + name, [=] { return seeking(name); });
  }
  addRow("json/append", [] { return streaming("append", "200000"); });
  addRow("json/dkjson", [] { return streaming("dkjson", "2000"); });
}

}  // namespace moonscope::test
