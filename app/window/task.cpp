#include "app/window/task.h"

namespace moonscope::window {

Task::Task(std::string label, Work work, std::function<void()> wake) : label_(std::move(label)) {
  std::packaged_task<Finish(Task&)> packaged{std::move(work)};
  result_ = packaged.get_future();
  thread_ = std::thread([this, packaged = std::move(packaged), wake = std::move(wake)]() mutable {
    packaged(*this);
    if (wake) wake();
  });
}

Task::~Task() {
  stop();
  thread_.join();
}

double Task::age() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - started_).count();
}

bool Task::report(double done) {
  fraction = done;
  return !stop_.stop_requested();
}

bool Task::done(std::chrono::milliseconds patience) const {
  return result_.wait_until(started_ + patience) == std::future_status::ready;
}

}  // namespace moonscope::window
