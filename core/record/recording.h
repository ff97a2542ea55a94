// A run in progress. It is started, fed until it has ended, and can be interrupted in between; none
// of that waits longer than it is told to.
#pragma once

#include "core/platform/process.h"
#include "core/record/frame_reader.h"

namespace moonscope {

class Recording {
 public:
  static Result<std::unique_ptr<Recording>> start(Script script, RunOptions options,
                                                  OutputHandler onOutput = {});

  // Takes in one piece of what the worker has sent. False once the run has ended.
  bool feed(std::chrono::milliseconds patience = {});
  // The steps so far are kept, and a few more feeds bring them in.
  void interrupt(Ending why = Ending::Stopped);
  Step lastStep() const { return builder_.lastStep(); }

  // Once, after the run has ended. Errors, limits and crashes give a trace with that outcome.
  Result<SharedTrace> finish();

 private:
  using Clock = FrameReader::Clock;

  Recording(Script script, RunOptions options, OutputHandler onOutput);
  void send(std::string_view message);
  bool exchange(std::chrono::milliseconds patience);

  Script script_;
  RunOptions options_;
  TraceBuilder builder_;
  FrameReader frames_;
  WorkerProcess worker_;
  std::optional<Ending> interruption_;
  Clock::time_point interrupted_;
  std::optional<Failure> failure_;
};

}  // namespace moonscope
