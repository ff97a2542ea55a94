#include "core/record/recorder.h"

#include "core/base/stopping.h"
#include "core/record/recording.h"

namespace moonscope {

Result<SharedTrace> record(const Script& script, const RunOptions& options,
                           const RunWatcher& watcher) {
  const auto started = Recording::start(script, options, watcher.onOutput);
  if (!started) return started.failure();
  Recording& recording = **started;
  while (recording.feed(std::chrono::milliseconds{20})) {
    if (watcher.onProgress) watcher.onProgress(recording.lastStep());
    if (isStopped(watcher.stop)) recording.interrupt();
  }
  return recording.finish();
}

Result<std::string> installedRelease(LuaVersion version) {
  RunOptions options;
  options.version = version;
  const Result<SharedTrace> trace = record({}, options);
  if (!trace) return trace.failure();
  return (*trace)->info.release;
}

}  // namespace moonscope
