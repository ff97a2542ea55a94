#include "core/record/recorder.h"

#include <fmt/core.h>

#include <system_error>

#include "core/record/frame_reader.h"
#include "core/record/locations.h"
#include "core/record/worker_process.h"

namespace moonscope {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// Ends the run on time or on request: politely, so that the worker sends its last steps, and
// then by force.
class Supervisor {
 public:
  Supervisor(const WorkerProcess& worker, const Limits& limits, std::stop_token stop)
      : worker_(worker), limits_(limits), stop_(std::move(stop)) {}

  void check(Clock::duration scriptTime) {
    const Clock::time_point now = Clock::now();
    if (!interruption_ && (stop_.stop_requested() || scriptTime > limits_.time)) {
      interruption_ = stop_.stop_requested() ? Ending::Stopped : Ending::TimeLimit;
      interrupted_ = now;
    }
    if (interruption_) worker_.signal(now - interrupted_ > 1s ? SIGKILL : protocol::stopSignal);
  }

  const std::optional<Ending>& interruption() const { return interruption_; }

 private:
  const WorkerProcess& worker_;
  const Limits& limits_;
  std::stop_token stop_;
  Clock::time_point interrupted_;
  std::optional<Ending> interruption_;
};

std::optional<Ending> receiveAll(WorkerProcess& worker, FrameReader& frames,
                                 const TraceBuilder& builder, const Limits& limits,
                                 const RunWatcher& watcher) {
  Supervisor supervisor(worker, limits, watcher.stop);
  for (;;) {
    const std::optional<std::size_t> count = worker.read(frames.room(), 20ms);
    if (count == 0) return supervisor.interruption();
    if (count) {
      frames.received(*count);
      if (watcher.onProgress) watcher.onProgress(builder.lastStep());
    } else {
      // A quiet script may have printed something that waits for its chunk to fill.
      worker.signal(protocol::sendNotesSignal);
    }
    if (frames.outcome()) return std::nullopt;
    if (const auto reply = frames.takeReply()) worker.send(*reply);
    supervisor.check(frames.scriptTime());
  }
}

std::string describe(Overflow full, const Limits& limits) {
  switch (full) {
    case Overflow::Heap:
      return fmt::format("the script reached the memory limit of {} MiB; --max-memory raises it",
                         limits.memoryMib);
    case Overflow::Model:
      return fmt::format(
          "the script's memory and the model of its tables together reached the limit of {} MiB; "
          "use a smaller input, or raise --max-memory above {}",
          limits.workerMib(), std::max(limits.memoryMib, limits.leastScaleMib));
    case Overflow::Text:
      return "the trace has no room for more of the script's strings and output; store or print "
             "less text, or raise --max-memory";
    case Overflow::Steps:
      return fmt::format(
          "the trace's steps and tables filled its {} MiB; use a smaller input, or raise "
          "--max-memory above {}",
          limits.traceMib(), std::max(limits.memoryMib, limits.leastScaleMib));
    case Overflow::System:
      break;
  }
  return std::string{systemOutOfMemory};
}

std::string describe(const Outcome& outcome, const Limits& limits, std::string_view death) {
  switch (outcome.ending) {
    case Ending::TimeLimit:
      return fmt::format("the script reached the time limit of {:g} s; --timeout raises it",
                         limits.time.count());
    case Ending::MemoryLimit:
      return describe(outcome.full, limits);
    case Ending::EventLimit:
      return fmt::format("the script reached the limit of {} events; --max-events raises it",
                         limits.events);
    case Ending::Stopped:
      return "the run was stopped";
    case Ending::Crashed:
      return fmt::format("the Lua worker ended unexpectedly, with {}", death);
    default:
      return {};
  }
}

Failure notInstalled(LuaVersion version) {
  if (version == LuaVersion::Lua55) {
    return {
        "Lua 5.5 is not installed. With the network available, scripts/run builds it from the "
        "distribution's source package"};
  }
  return {fmt::format("the worker for Lua {} is missing from {}; build again with scripts/run",
                      versionName(version), workerPath(version).parent_path().string())};
}

Result<SharedTrace> runWorker(const Script& script, const RunOptions& options,
                              const RunWatcher& watcher) {
  TraceBuilder builder;
  builder.info() = {options.version, {}, options.seed, options.arguments, options.trusted,
                    options.topics};
  builder.addSource({script.name, script.text});
  FrameReader frames(builder, script, options, watcher);
  WorkerProcess worker(script, options);
  const std::optional<Ending> interruption =
      receiveAll(worker, frames, builder, options.limits, watcher);
  const std::string death = worker.finish();
  if (builder.info().release.empty()) {
    return Failure{fmt::format(
        "this build of Lua {} cannot be recorded: {}", versionName(options.version),
        frames.unfitness().empty() ? "its worker ended with " + death : frames.unfitness())};
  }
  Outcome outcome = frames.outcome().value_or(Outcome{interruption.value_or(Ending::Crashed)});
  if (outcome.message.empty()) outcome.message = describe(outcome, options.limits, death);
  outcome.refusals = frames.refusals();
  return builder.finish(std::move(outcome));
}

}  // namespace

Result<SharedTrace> record(const Script& script, const RunOptions& options,
                           const RunWatcher& watcher) {
  if (!std::filesystem::exists(workerPath(options.version))) return notInstalled(options.version);
  try {
    return runWorker(script, options, watcher);
  } catch (const std::system_error& fault) {
    return Failure{fmt::format("cannot start the Lua worker: {}", fault.what())};
  } catch (const std::bad_alloc&) {
    return Failure{describe(Overflow::System, options.limits)};
  } catch (const BadTrace& fault) {
    return Failure{fmt::format("the Lua worker sent a damaged trace: {}", fault.what())};
  }
}

Result<std::string> installedRelease(LuaVersion version) {
  RunOptions options;
  options.version = version;
  const Result<SharedTrace> trace = record({}, options);
  if (!trace) return trace.failure();
  return (*trace)->info.release;
}

}  // namespace moonscope
