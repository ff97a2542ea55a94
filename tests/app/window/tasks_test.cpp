// Where the window waited for a task, these would never end.
#include <latch>
#include <thread>

#include "app/workbench/actions/navigation.h"
#include "app/workbench/actions/recording.h"
#include "core/player/step_search.h"
#include "tests/app/window/desk.h"

namespace moonscope::window {
namespace {

using Tasks = Desk;

std::stop_token stoppedToken() {
  std::stop_source source;
  source.request_stop();
  return source.get_token();
}

TEST_F(Tasks, AReplacedTaskIsStoppedButNotAwaitedAndDeliversNothing) {
  launchOn("t = {}");
  std::latch replaced{1};
  bool stopped = false;
  bool delivered = false;
  bench->tasks().start(TaskKind::Seek, "", [&](Task& task) {
    replaced.wait();
    stopped = task.stopToken().stop_requested();
    return [&] { delivered = true; };
  });
  goToLine(*bench, SourceId{0}, 1, IfNone::Stay);
  settle();
  replaced.count_down();
  bench.reset();
  EXPECT_TRUE(stopped);
  EXPECT_FALSE(delivered);
}

TEST_F(Tasks, AnOldRunIsFreedOnAnotherThread) {
  launchOn("t = {}");
  const auto freedOn = std::make_shared<std::promise<std::thread::id>>();
  std::future<std::thread::id> thread = freedOn->get_future();
  const auto tell = [freedOn](void* /*nothing*/) {
    freedOn->set_value(std::this_thread::get_id());
  };
  bench->run()->playback.gate = [witness = std::shared_ptr<void>{nullptr, tell}](Step, Step) {
    return std::nullopt;
  };
  press(GLFW_KEY_F5);
  EXPECT_NE(thread.get(), std::this_thread::get_id());
}

TEST_F(Tasks, AStoppedSeekOrSearchLooksNoFurther) {
  launchOn("t = {x = 1}\nu = {y = 2}");
  press(GLFW_KEY_END);
  const Cursor& cursor = playback().lead();
  EXPECT_TRUE(nextStepOnLine(cursor.events(), {}, {SourceId{0}, 2}, {}, {}));
  EXPECT_FALSE(nextStepOnLine(cursor.events(), {}, {SourceId{0}, 2}, {}, stoppedToken()));
  const SearchScope scope{cursor.replay(), cursor.table()};
  EXPECT_FALSE(search(scope, "x").empty());
  EXPECT_TRUE(search(scope, "x", 20, stoppedToken()).empty());
}

TEST_F(Tasks, QuittingStopsARecordingAndLeavesNothingOfAnExport) {
  launchOn("local t = {} for i = 1, 20 do t[-i] = i end");
  const auto filesIn = [&] {
    return std::distance(std::filesystem::directory_iterator{folder.path()}, {});
  };
  const auto before = filesIn();
  press(GLFW_KEY_E, GLFW_MOD_CONTROL | GLFW_MOD_SHIFT);
  for (int entry = 0; entry < 4; ++entry) press(GLFW_KEY_DOWN);
  press(GLFW_KEY_ENTER);
  press(GLFW_KEY_ENTER);
  confirm(bench->overlay());
  while (filesIn() == before) std::this_thread::yield();
  bench->options().limits.time = std::chrono::hours{1};
  bench->script().editor.setText("while true do end");
  runScript(*bench);
  bench.reset();
  EXPECT_EQ(filesIn(), before);
}

}  // namespace
}  // namespace moonscope::window
