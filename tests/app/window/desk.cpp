#include "tests/app/window/desk.h"

#include <imgui.h>

#include <cmath>
#include <thread>

#include "app/window/panels/panels.h"
#include "app/workbench/actions/lifecycle.h"
#include "app/workbench/actions/routing.h"

namespace moonscope::window {

void Desk::launch(const std::optional<std::filesystem::path>& file, RunOptions options) {
  const Clipboard shared{[&] { return clipboard; },
                         [&](const std::string& text) { clipboard = text; }};
  bench.reset();
  const bool seedGiven = options.seed != RunOptions{}.seed;
  const auto created = openWorkbench(
      {assets, {folder / "config", folder / "state"}, shared, {}, findRelease, {}, luaSources},
      {file, std::move(options), false, Language::English, {}, seedGiven});
  if (!created) throw std::runtime_error(created.failure().message);
  bench = *created;
  settle();
}

void Desk::launchOn(std::string_view script) {
  test::writeFile(scriptFile, script);
  launch(scriptFile);
}

void Desk::settle() {
  advance(*bench, 0);
  while (bench->tasks().busy()) {
    if (!bench->finishTasks()) std::this_thread::sleep_for(std::chrono::milliseconds{2});
  }
}

void Desk::send(const Input& input) {
  InputQueue queue{input};
  do {
    takeInput(*bench, queue, mouse_);
    settle();
  } while (!queue.empty() && !bench->closing());
}

void Desk::press(int key, int modifiers) { send(KeyPress{key, modifiers}); }

void Desk::type(std::string_view text) {
  for (const char letter : text) {
    press(std::toupper(convert<unsigned char>(letter)));
    send(Typed{{letter}});
  }
}

void Desk::append(std::string_view text) {
  control(GLFW_KEY_E);
  control(GLFW_KEY_END);
  type(text);
}

void Desk::enter(std::string_view text) {
  type(text);
  press(GLFW_KEY_ENTER);
}

void Desk::click(Point at) {
  for (const Input& input :
       {Input{MouseMove{at}}, Input{MouseButton{0, true}}, Input{MouseButton{0, false}}}) {
    send(input);
    drawFrame();
  }
  settle();
}

void Desk::playToRest() {
  while (!std::isinf(secondsOfRest(*bench))) advance(*bench, 0.05);
}

int Desk::drawFrame() {
  if (!glyphs) glyphs = *Glyphs::load();
  const float density = densityFor(*bench, pixels, 1);
  glyphs->makeRoom();
  context_.beginFrame(pixels, density, 1, mouse_);
  {
    Ui ui{*glyphs, density, scene::themeNamed(bench->settings().theme), bench->text(), mouse_};
    drawWindow(ui, *bench);
  }
  return context_.endFrame(0).TotalVtxCount;
}

std::string Desk::shownOutput() {
  std::string shown;
  for (std::size_t index = 0; index < bench->run()->outputLinesShown(); ++index) {
    shown += bench->run()->textOf(index) + "\n";
  }
  return shown;
}

}  // namespace moonscope::window
