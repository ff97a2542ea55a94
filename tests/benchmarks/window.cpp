// The whole window up to its draw lists, at 1920x1080. What the GPU then does is not measured.
#include <imgui.h>

#include <random>
#include <thread>

#include "app/window/imgui_context.h"
#include "app/window/panels/panels.h"
#include "app/workbench/actions/console_run.h"
#include "app/workbench/actions/lifecycle.h"
#include "app/workbench/actions/modes.h"
#include "app/workbench/actions/navigation.h"
#include "app/workbench/actions/recording.h"
#include "core/platform/paths.h"
#include "core/player/search.h"
#include "tests/benchmarks/measure.h"

namespace moonscope::test {
namespace {

using namespace window;

class Unshown {
 public:
  explicit Unshown(const std::string& script) {
    RunOptions options;
    options.limits.time = std::chrono::minutes(2);
    bench = *openWorkbench({assetsFolder(), {folder_ / "config", folder_ / "state"}, {}},
                           {scriptNamed(script), options, false, Language::English});
    finishTasks();
  }

  void finishTasks() const {
    while (bench->tasks().busy()) {
      if (!bench->finishTasks()) std::this_thread::sleep_for(std::chrono::microseconds{200});
    }
  }

  void drawFrame() {
    constexpr Point pixels{1920, 1080};
    const float density = densityFor(*bench, pixels, 1);
    glyphs_->makeRoom();
    context_.beginFrame(pixels, density, 1, mouse_);
    {
      Ui ui{*glyphs_, density, scene::themeNamed(bench->settings().theme), bench->text(), mouse_};
      drawWindow(ui, *bench);
    }
    benchmark::DoNotOptimize(context_.endFrame(0).TotalVtxCount);
  }

  std::shared_ptr<Workbench> bench;

 private:
  TemporaryFolder folder_;
  ImguiContext context_;
  std::shared_ptr<Glyphs> glyphs_ = *Glyphs::load();
  Mouse mouse_;
};

enum class Layout : std::uint8_t { Usual, WithSource, SlideWithSource };

// At random steps, in the middle of their animation, at every zoom from the whole table to one
// slot.
Figures frames(const std::string& script, Layout layout) {
  Unshown window(script);
  window.bench->settings().showsSource = layout != Layout::Usual;
  if (layout == Layout::SlideWithSource) window.bench->startPresenting();
  window.bench->run()->playback.step(Direction::Forward);
  if (const auto source = window.bench->cSource(0); source && !*source)
    throw std::runtime_error(source->failure().message);
  Run& run = *window.bench->run();
  std::mt19937 random(1);
  std::vector<double> times;
  for (int place = 0; place < 30; ++place) {
    run.playback.seek({convert<std::uint32_t>(random() % run.trace->lastStep().number) + 1});
    run.rigs.front().fit();
    for (int zoom = 0; zoom < 12; ++zoom) {
      run.rigs.front().advance(10);
      run.playback.step(Direction::Forward);
      run.playback.lead().animate(0.5F);
      times.push_back(millisecondsOf([&] { window.drawFrame(); }));
      run.rigs.front().zoom(2);
    }
  }
  return {{"p50_ms", percentile(times, 0.5)},
          {"p95_ms", percentile(times, 0.95)},
          {"max_ms", percentile(times, 1)}};
}

// A seek here includes its first frame, which lays out a stretch of steps.
Figures topicFrames(const std::string& script, Topic topic) {
  Unshown window(script);
  chooseTopic(*window.bench, topic);
  window.finishTasks();
  Playback& playback = window.bench->run()->playback;
  std::mt19937 random(1);
  std::vector<double> seeks;
  std::vector<double> times;
  for (int place = 0; place < 30; ++place) {
    seeks.push_back(millisecondsOf([&] {
      playback.seekPosition(convert<std::uint32_t>(random() % playback.length()) + 1);
      window.drawFrame();
    }));
    for (int step = 0; step < 12; ++step) {
      playback.step(Direction::Forward);
      playback.lead().animate(0.5F);
      times.push_back(millisecondsOf([&] { window.drawFrame(); }));
    }
  }
  return {{"p50_ms", percentile(times, 0.5)},
          {"p95_ms", percentile(times, 0.95)},
          {"max_ms", percentile(times, 1)},
          {"seek_p50_ms", percentile(seeks, 0.5)},
          {"seek_max_ms", percentile(seeks, 1)}};
}

Figures features(const std::string& script) {
  Unshown window(script);
  Workbench& bench = *window.bench;
  const auto untilShown = [&](const std::function<void()>& action) {
    return millisecondsOf([&] {
      action();
      window.finishTasks();
      window.drawFrame();
    });
  };
  window.drawFrame();
  Figures figures{{"run_ms", untilShown([&] { runScript(bench); })}};
  figures["profile_ms"] = untilShown([&] { startProfile(bench, {}); });
  figures["go_to_line_ms"] = untilShown([&] { goToLine(bench, SourceId{0}, 6, IfNone::Stay); });
  figures["end_ms"] = untilShown([&] { bench.run()->playback.toEnd(Direction::Forward); });
  const Cursor& cursor = bench.run()->playback.lead();
  figures["search_ms"] = millisecondsOf([&] {
    benchmark::DoNotOptimize(search({cursor.replay(), cursor.table()}, "key987654"));
  });
  figures["console_ms"] = untilShown([&] { runInConsole(bench, "t.x = 1"); });
  figures["predict_ms"] = untilShown([&] { togglePredicting(bench); });
  togglePredicting(bench);
  figures["compare_ms"] = untilShown([&] { compareWith(bench, Rival{LuaVersion::Lua53, {}}); });
  return figures;
}

}  // namespace

void addWindowRows() {
  for (const char* script : {"07-relocation", "append", "string-keys", "graph"}) {
    addRow(std::string{"frame/"} + script, [=] { return frames(script, Layout::Usual); });
    addRow(std::string{"frame/source/"} + script,
           [=] { return frames(script, Layout::WithSource); });
    addRow(std::string{"frame/slide/"} + script,
           [=] { return frames(script, Layout::SlideWithSource); });
  }
  for (const char* script : {"26-the-collector", "graph"}) {
    for (const Topic topic : {Topic::Objects, Topic::Gc, Topic::Stack, Topic::Values}) {
      addRow(fmt::format("frame/{}/{}", nameOf(topic), script),
             [=] { return topicFrames(script, topic); });
    }
  }
  for (const char* script : {"07-relocation", "append", "string-keys"}) {
    addRow(std::string{"window/"} + script, [=] { return features(script); });
  }
}

}  // namespace moonscope::test
