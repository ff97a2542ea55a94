// The program as the page calls it. page/program.d.ts gives these functions' types.
#include <emscripten/bind.h>

#include <cmath>

#include "app/ui/keys.h"
#include "app/web/page_display.h"
#include "app/window/layouts.h"
#include "app/window/speech.h"
#include "app/window/window.h"
#include "app/workbench/actions/addresses.h"
#include "app/workbench/actions/commands.h"
#include "app/workbench/actions/saving.h"
#include "app/workbench/actions/sharing.h"
#include "core/platform/paths.h"
#include "core/platform/web/page.h"

namespace moonscope::window {
namespace {

PageDisplay display;
std::shared_ptr<Window> window;
Browser::Picked onPicked;
std::string pasted;

Workbench& bench() { return window->bench(); }
void queue(Input input) { display.pollInput().push_back(std::move(input)); }

Surroundings surroundingsAt(const std::string& address) {
  const auto pickFile = [](Browser::Picked then) {
    onPicked = std::move(then);
    page().call<void>("pickFile");
  };
  return {.assets = assetsFolder(),
          .storage = Storage::ofUser(),
          .clipboard = {[] { return pasted; },
                        [](const std::string& text) { page().call<void>("copy", text); }},
          .wake = [] { page().call<void>("wake"); },
          // Asking five workers would hold up the first picture.
          .findRelease = [](LuaVersion version) -> Result<std::string> {
            return *bytesOnDisk(workersFolder() / fmt::format("worker-{}", versionName(version)));
          },
          .browser = Browser{pickFile, address}};
}

// Empty, or why it could not.
std::string start(const std::string& address, const std::string& link, const std::string& key,
                  const std::string& draft) {
  if (!PageDisplay::openContext()) return "no WebGL 2 context";
  const auto opened =
      Window::open(display, surroundingsAt(address), {.address = {link, key, draft}});
  if (!opened) return opened.failure().message;
  window = *opened;
  std::erase_if(bench().settings().recentFiles,
                [](const std::string& file) { return !std::filesystem::exists(file); });
  return "";
}

bool isForEditing(KeyPress key) {
  if (hasAlt(key) || (key.key >= keys::f1 && key.key < keys::keypadFirst)) return false;
  // Otherwise it would never lead out of the page.
  if (key.key == keys::tab)
    return !hasControl(key) && (display.takesText() || bench().overlay().index() != 0);
  if (!hasControl(key)) return true;
  if (key.key >= keys::escape)
    return key.key != keys::pageUp && key.key != keys::pageDown && key.key < keys::f1;
  return key == KeyPress{'Z', keys::control | keys::shift} ||
         (!hasShift(key) &&
          std::string_view{"ACVX"}.find(convert<char>(key.key)) != std::string_view::npos);
}

// False for a key that is the browser's.
bool press(int place, int modifiers, unsigned symbol, bool latin) {
  // These go by place, because some layouts need Shift for any digit.
  const bool choosesVersion =
      place >= '1' && place <= '9' && modifiers == (keys::alt | keys::shift);
  const std::optional<KeyPress> key =
      choosesVersion ? KeyPress{place, modifiers}
                     : keyPressOf({place, modifiers, symbol, latin ? U'a' : 0});
  const bool taken = key && (isForEditing(*key) || (key->key != keys::tab && isCommandKey(*key)));
  if (taken) queue(*key);
  return taken;
}

val place() {
  const OpenScript& script = bench().script();
  val described = val::object();
  described.set("link", fragmentOf(linkToHere(bench())));
  described.set("loading", bench().tasks().find(TaskKind::Load) != nullptr);
  described.set("key", script.key);
  described.set("draft", script.draft ? script.draft->file().string() : "");
  return described;
}

val speech() {
  val spoken = val::object();
  spoken.set("language", std::string{languageCode(bench().text().language())});
  spoken.set("narration", spokenNarration(bench()));
  spoken.set("status", spokenStatus(bench()));
  return spoken;
}

// Whether the page can go without loss.
bool keepWork() {
  const bool kept = bool{writeDraft(bench())};
  bench().saveChangedSettings();
  return kept && bench().tasks().find(TaskKind::Export) == nullptr;
}

EMSCRIPTEN_BINDINGS(program) {
  using emscripten::function;
  using Words = const std::string&;
  function("start", start);
  function(
      "frame", +[] { return window->frame().value_or(INFINITY); });
  function(
      "repaint", +[] { display.damage(); });
  function(
      "restartGraphics", +[] { window->restartGraphics(); });
  function("press", press);
  function(
      "type", +[](Words text) { queue(Typed{text}); });
  function(
      "paste", +[](Words text) {
        pasted = text;
        queue(KeyPress{'V', keys::control});
      });
  function(
      "move", +[](float x, float y) {
        queue(MouseMove{{x, y}});
      });
  function(
      "button", +[](int button, bool down, bool shift) {
        queue(MouseButton{button, down, shift});
      });
  function(
      "wheel", +[](float notches) { queue(MouseWheel{notches}); });
  function(
      "drop", +[](Words path) { queue(Dropped{path}); });
  function(
      "picked", +[](Words path) { onPicked(path); });
  function(
      "unreadable", +[](Words name) {
        bench().notices().report(
            Failure{bench().text()("window.unreadable", fmt::arg("file", name))});
      });
  function(
      "follow", +[](Words link, Words key, Words draft) {
        bench().notices().report(openLink(bench(), {link, key, draft}));
      });
  function(
      "stopPresenting", +[] { bench().stopPresenting(); });
  function("place", place);
  function("speech", speech);
  function("keepWork", keepWork);
}

}  // namespace
}  // namespace moonscope::window
