// A running worker. Destroying this object kills it, and so does the end of the thread that
// started it.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <span>

#include "core/record/recorder.h"

namespace moonscope {

class WorkerProcess {
 public:
  // Throws std::system_error if it cannot start.
  WorkerProcess(const Script& script, const RunOptions& options);
  ~WorkerProcess();
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;

  // The number of bytes read, which is 0 at the end; nothing if none came in time.
  std::optional<std::size_t> read(std::span<char> into, std::chrono::milliseconds patience);
  // The message leaves during later reads, so a worker that does not listen holds nobody up.
  void send(std::string_view message);

  void signal(int number) const;

  // Waits for it, and says how it ended: "signal 11 (Segmentation fault)" or "status 1".
  std::string finish();

 private:
  pid_t id_ = 0;
  int frames_ = -1;
  int messages_ = -1;
  std::string outgoing_;
  std::string_view unsent_;
};

}  // namespace moonscope
