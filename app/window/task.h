// Work on a thread of its own, which ends with something to do back on the drawing thread.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <future>
#include <stop_token>
#include <string>

namespace moonscope::window {

class Task {
 public:
  using Finish = std::function<void()>;
  using Work = std::function<Finish(Task&)>;

  // `wake` is called on the task's thread when it is done.
  Task(std::string label, Work work, std::function<void()> wake);
  ~Task();

  const std::string& label() const { return label_; }
  double age() const;  // in seconds

  // For the work: false once it should stop.
  bool report(double done);
  std::stop_token stopToken() const { return stop_.get_token(); }
  std::atomic<double> fraction = 0;
  std::atomic<std::uint32_t> steps = 0;

  void stop() { stop_.request_stop(); }
  // Waits until the task is `patience` old, so that quick work never shows as unfinished.
  bool done(std::chrono::milliseconds patience) const;
  // Once it is done. Throws what the work threw.
  Finish take() { return result_.get(); }

 private:
  std::string label_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  std::stop_source stop_;
  std::future<Finish> result_;
  std::thread thread_;
};

}  // namespace moonscope::window
