#include "tests/benchmarks/measure.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>

namespace moonscope::test {
namespace {

double peakMegabytes(int who) {
  rusage usage{};
  getrusage(who, &usage);
  return convert<double>(usage.ru_maxrss) / 1024;
}

Cost costOf(const std::function<void()>& work, bool countsItself) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw std::runtime_error("cannot make a pipe");
  Cost cost;
  const pid_t child = fork();
  if (child == 0) {
    cost.milliseconds = millisecondsOf(work);
    cost.megabytes =
        peakMegabytes(RUSAGE_CHILDREN) + (countsItself ? peakMegabytes(RUSAGE_SELF) : 0);
    _exit(write(ends[1], &cost, sizeof cost) == sizeof cost ? 0 : 1);
  }
  close(ends[1]);
  const bool measured = read(ends[0], &cost, sizeof cost) == sizeof cost;
  close(ends[0]);
  waitpid(child, nullptr, 0);
  if (!measured) throw std::runtime_error("the measured process failed");
  return cost;
}

}  // namespace

void addRow(const std::string& name, const std::function<Figures()>& measure) {
  const auto row = [measure](benchmark::State& state) {
    while (state.KeepRunning()) {
      for (const auto& [figure, value] : measure()) state.counters[figure] = value;
    }
  };
  benchmark::RegisterBenchmark(name.c_str(), row)->Iterations(1)->Unit(benchmark::kSecond);
}

double millisecondsOf(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

double percentile(std::vector<double> samples, double share) {
  std::sort(samples.begin(), samples.end());
  return samples.at(convert<std::size_t>(share * convert<double>(samples.size() - 1) + 0.5));
}

Cost costInChild(const std::function<void()>& work) { return costOf(work, true); }

Cost costOfCommand(const std::string& command) {
  return costOf(
      [&] {
        if (shell(command + " >/dev/null 2>&1").status != 0) throw std::runtime_error(command);
      },
      false);
}

std::filesystem::path scriptNamed(const std::string& name) {
  for (const char* folder : {"tests/data/workloads", "tests/benchmarks/inputs",
                             "tests/data/programs", "assets/lessons"}) {
    std::filesystem::path path = sourceFolder() / folder / (name + ".lua");
    if (exists(path)) return path;
  }
  throw std::runtime_error("there is no script " + name);
}

SharedTrace recordNamed(const std::string& name, RunOptions options) {
  options.limits.time = std::chrono::minutes(2);
  SharedTrace trace = runFile(scriptNamed(name), options);
  if (trace->outcome.ending != Ending::Finished || trace->mismatches > 0) {
    throw std::runtime_error(name + " did not run cleanly: " + trace->outcome.message);
  }
  return trace;
}

}  // namespace moonscope::test

// Recording goes first: a child process starts with this one's peak memory, which is then small.
int main(int count, char** arguments) {
  moonscope::test::addRecordingRows();
  moonscope::test::addCommandRows();
  moonscope::test::addReplayRows();
  moonscope::test::addWindowRows();
  benchmark::Initialize(&count, arguments);
  benchmark::RunSpecifiedBenchmarks();
}
