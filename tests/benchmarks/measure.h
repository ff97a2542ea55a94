// What the benchmarks share. Each row runs once and repeats its own measurements, so that the
// things it compares take turns.
#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <map>

#include "tests/support/support.h"

namespace moonscope::test {

using Figures = std::map<std::string, double>;

void addRow(const std::string& name, const std::function<Figures()>& measure);

double millisecondsOf(const std::function<void()>& work);
double percentile(std::vector<double> samples, double share);

struct Cost {
  double milliseconds = 0;
  double megabytes = 0;  // the peaks of the process and of its child, added
};

// In a process of its own. Throws if it fails.
Cost costInChild(const std::function<void()>& work);
Cost costOfCommand(const std::string& command);

// A workload, a benchmark input or a test program, by name.
std::filesystem::path scriptNamed(const std::string& name);
SharedTrace recordNamed(const std::string& name, RunOptions options = {});

void addRecordingRows();
void addReplayRows();
void addWindowRows();
void addCommandRows();

}  // namespace moonscope::test
