// Runs a script on stock Lua, in a worker process, and returns what its tables did.
#pragma once

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "core/base/result.h"
#include "core/trace/trace.h"

namespace moonscope {

inline constexpr std::uint64_t largestScriptMib = 64;

struct Limits {
  // The worker has the heap and the model, and the program the traces. By default that is 1,088 and
  // 704 MiB, which leaves 256 of 2 GiB for the window and for what is not counted.
  std::uint64_t workerMib() const { return std::max(memoryMib, leastScaleMib) * 17 / 16; }
  std::uint64_t traceMib() const { return std::max(memoryMib, leastScaleMib) * 11 / 16 / traces; }
  // Text is in memory twice while it grows, and the steps need some room beside it.
  std::uint64_t textMib() const { return std::min(memoryMib, traceMib() * 3 / 8); }

  std::chrono::duration<double> time{10.0};
  std::uint64_t memoryMib = 1024;  // the script's heap; its strings and output in the trace too
  std::uint32_t events = 100'000'000;
  std::uint64_t leastScaleMib = 1024;  // a small heap can still make a long trace
  std::uint32_t traces = 1;            // that are kept together, and share the room equally
};

// How much of a table is compared with memory after each operation.
enum class CheckDepth : std::uint8_t { TouchedPlaces, WholeTable };

// Where only the graph at the end is wanted, a long run leaves out most of its steps. A few remain,
// for the run may stop at a limit.
enum class GraphSteps : std::uint8_t { All, Few };

struct RunOptions {
  LuaVersion version = LuaVersion::Lua54;
  std::uint32_t seed = 1;
  bool trusted = false;
  Limits limits;
  Topics topics;
  std::vector<std::string> arguments;
  bool readsStandardInput = false;
  CheckDepth checkDepth = CheckDepth::TouchedPlaces;
  // Other rules than the release's own, to show that the memory check notices.
  std::optional<Rules> rules;
  GraphSteps graphSteps = GraphSteps::All;
  bool readsModules = true;  // from the current folder and the system's, besides the script's own
};

struct Script {
  std::string name;  // as error messages show it
  std::string text;
  std::filesystem::path folder;  // where it may require from; empty for none
};

using OutputHandler = std::function<void(Stream, std::string_view)>;

// All are optional, and are called on the thread that records.
struct RunWatcher {
  OutputHandler onOutput;
  std::function<void(Step)> onProgress;
  std::stop_token stop;
};

// A Recording from start to end. Fails only when nothing ran. Errors, limits and crashes give a
// trace with that outcome.
Result<SharedTrace> record(const Script& script, const RunOptions& options,
                           const RunWatcher& watcher = {});

// The exact release, such as "5.4.4", or why this version cannot run and how to add it.
Result<std::string> installedRelease(LuaVersion version);

}  // namespace moonscope
