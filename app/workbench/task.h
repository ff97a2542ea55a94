// Work on a thread of its own, which ends with something to do back on the drawing thread.
// The drawing thread never waits for it: a task that is no longer wanted winds down by itself.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <future>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "core/platform/threads.h"

namespace moonscope::window {

class Task {
 public:
  using Finish = std::function<void()>;
  using Work = std::function<Finish(Task&)>;

  explicit Task(std::string label) : label_(std::move(label)) {}

  const std::string& label() const { return label_; }
  double age() const;  // in seconds

  // For the work: false once it should stop.
  bool report(double done);
  std::stop_token stopToken() const { return stop_.get_token(); }
  // A stopped task still delivers what it has. This says that not even that is wanted.
  std::stop_token abandonToken() const { return abandon_.get_token(); }
  std::atomic<double> fraction = 0;
  std::atomic<std::uint32_t> steps = 0;

  void stop() { stop_.request_stop(); }
  bool done() const;
  // Once it is done. Throws what the work threw.
  Finish take() { return result_.get(); }

 private:
  friend class TaskThreads;

  std::string label_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  std::stop_source stop_;
  std::stop_source abandon_;
  std::future<Finish> result_;
};

// Its destructor is the one place that waits, so that an export can remove its temporary file.
class TaskThreads {
 public:
  // Dropping the result abandons the task. `wake` is called on the task's thread when it is done.
  std::shared_ptr<Task> start(std::string label, Task::Work work, std::function<void()> wake);

 private:
  std::vector<std::future<void>> threads_;
};

// The same object, destroyed on a thread of its own: freeing a long run can take a second.
template <class T>
std::shared_ptr<T> freedInBackground(std::shared_ptr<T> owner) {
  T* object = owner.get();
  return {object, [owner = std::move(owner)](T* /*object*/) mutable {
            releaseInBackground(std::move(owner));
          }};
}

}  // namespace moonscope::window
