// One task of each kind runs at a time; a new one replaces the old.
#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "app/workbench/task.h"
#include "core/base/index.h"

namespace moonscope::window {

enum class TaskKind : std::uint8_t { Load, Export, Profile, Seek, Search, Why, Check };

inline constexpr std::array allTaskKinds{TaskKind::Load, TaskKind::Export, TaskKind::Profile,
                                         TaskKind::Seek, TaskKind::Search, TaskKind::Why,
                                         TaskKind::Check};

class RunningTasks {
 public:
  explicit RunningTasks(std::function<void()> wake) : wake_(std::move(wake)) {}

  Task* find(TaskKind kind) const { return tasks_[ordinal(kind)].get(); }
  bool busy() const {
    return std::any_of(tasks_.begin(), tasks_.end(), [](const auto& each) { return each; });
  }

  // `work` runs on another thread, and what it returns runs on this one.
  void start(TaskKind kind, std::string label, Task::Work work) {
    abandon(kind);
    tasks_[ordinal(kind)] = threads_.start(std::move(label), std::move(work), wake_);
  }
  void abandon(TaskKind kind) { tasks_[ordinal(kind)].reset(); }
  std::shared_ptr<Task> takeIfDone(TaskKind kind) {
    std::shared_ptr<Task>& task = tasks_[ordinal(kind)];
    return task && task->done() ? std::exchange(task, nullptr) : nullptr;
  }

 private:
  std::function<void()> wake_;
  // In this order, so that the tasks are told to stop before their threads are awaited.
  TaskThreads threads_;
  std::array<std::shared_ptr<Task>, allTaskKinds.size()> tasks_;
};

}  // namespace moonscope::window
