// The program's end of a worker; host.h is the other. Nothing here waits longer than it is told to.
#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>

namespace moonscope {

struct WorkerLaunch {
  std::filesystem::path program;
  std::filesystem::path scriptFolder;  // for a worker that cannot ask for files; see sandbox.h
  bool seesEnvironment = false;
  bool readsStandardInput = false;
};

// A worker ignores the first two while it is inside the recorder, so they are sent until they work.
enum class Nudge : std::uint8_t { Flush, Stop, Kill };

// Destroying it kills the worker, and so does the end of the thread that started it.
class WorkerProcess {
 public:
  // Throws std::system_error if it cannot start.
  explicit WorkerProcess(const WorkerLaunch& launch);
  ~WorkerProcess();
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;

  // The bytes leave during later reads, so a worker that does not listen holds nobody up.
  void send(std::string bytes);
  bool isSending() const;
  // The number of bytes read, which is 0 at the end; nothing if none came in time.
  std::optional<std::size_t> read(std::span<char> into, std::chrono::milliseconds patience);
  void nudge(Nudge nudge) const;
  // Whether it was ended because there was no memory for it, or for what it sent.
  bool ranOutOfMemory() const;
  // Ends it, and says how it ended: "signal 11 (Segmentation fault)" or "status 1".
  std::string finish();

 private:
  struct Line;
  std::unique_ptr<Line> line_;
};

}  // namespace moonscope
