#include "app/workbench/task.h"

#include <utility>

#include "core/base/stopping.h"

namespace moonscope::window {
namespace {

template <class T>
bool isReady(const std::future<T>& future) {
  return future.wait_for(std::chrono::seconds{0}) == std::future_status::ready;
}

}  // namespace

double Task::age() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - started_).count();
}

bool Task::report(double done) {
  fraction = done;
  return !isStopped(stopToken());
}

bool Task::done() const { return isReady(result_); }

std::shared_ptr<Task> TaskThreads::start(std::string label, Task::Work work,
                                         std::function<void()> wake) {
  std::erase_if(threads_, isReady<void>);
  const auto task = std::make_shared<Task>(std::move(label));
  std::packaged_task<Task::Finish(Task&)> packaged{std::move(work)};
  task->result_ = packaged.get_future();
  // The thread lets go of the task and the work as it ends, not when it is next cleared away.
  auto body = [task = task, packaged = std::move(packaged), wake = std::move(wake)]() mutable {
    std::exchange(packaged, {})(*std::exchange(task, nullptr));
    if (wake) wake();
  };
  threads_.push_back(startInBackground(std::packaged_task<void()>{std::move(body)}));
  return {task.get(), [task](Task* /*handle*/) {
            task->abandon_.request_stop();
            task->stop();
          }};
}

}  // namespace moonscope::window
