// The bar along the top: menus, versions, and the verdict of the memory check.
#include "app/window/panels/panels.h"
#include "app/workbench/actions/command_menus.h"
#include "app/workbench/actions/menus.h"
#include "app/workbench/actions/modes.h"
#include "app/workbench/actions/teach_menu.h"

namespace moonscope::window {
namespace {

constexpr float versionWidth = 46;
constexpr float versionsHalfWidth = 220;
constexpr float widthForName = 1290;

Point underButton(const Rect& area) { return {area.left, area.bottom() + 6}; }

void menuButton(Ui& ui, Workbench& bench, Rect area, const std::string& name,
                void (*open)(Workbench&, Point), Look look = Look::Plain) {
  if (ui.button(area, name, look)) open(bench, underButton(area));
}

void drawVersions(Ui& ui, Workbench& bench, Rect& row) {
  ui.label(row.cutLeft(30, 6), "Lua", sans(15, ui.theme.muted));
  for (const LuaVersion version : allVersions) {
    const Result<std::string>& release = bench.release(version);
    const Look look = !release                             ? Look::Disabled
                      : version == bench.options().version ? Look::Chosen
                                                           : Look::Plain;
    const std::string hint = release ? "Lua " + *release : release.failure().message;
    if (ui.button(row.cutLeft(versionWidth, 4), versionName(version), look, hint))
      chooseVersion(bench, version);
  }
  row.cutLeft(8);
  const std::string& compare = ui.text["window.compare"];
  const Rect button = row.cutLeft(ui.buttonWidth(compare), 6);
  bench.keyboard().compareMenuAt = underButton(button);
  menuButton(ui, bench, button, compare, openCompareMenu,
             chosenIf(bench.mode().rival() != nullptr));
  const bool trusted = bench.options().trusted;
  const std::string seed = ui.text(trusted ? "window.seed_trusted" : "window.seed",
                                   fmt::arg("seed", bench.options().seed));
  const Rect place = row.cutLeft(std::min(ui.buttonWidth(seed), row.width - 30), 4);
  const std::string_view entry = ui.text["glossary.seed"];
  const std::string hint =
      fmt::format("{}\n{}", entry.substr(entry.find('\n') + 1), hintFor(ui, Command::RunOptions));
  if (ui.button(place, seed, trusted ? Look::Halt : Look::Quiet, hint)) openRunOptions(bench);
}

void drawCheck(Ui& ui, const Run& run, const OpenScript& script, Rect row) {
  const Trace& trace = *run.trace;
  std::uint32_t mismatches = 0;
  for (const Cursor& side : run.playback.sides()) mismatches += side.trace().mismatches;
  const auto release = fmt::arg("release", trace.info.release);
  std::string verdict =
      mismatches > 0 ? ui.text.counted("window.mismatches", mismatches)
                     : ui.text(script.isTrace ? "window.matched" : "window.matches", release);
  if (trace.adopted > 0)
    verdict += " · " + ui.text("window.adopted", fmt::arg("count", grouped(trace.adopted)));
  const Pen pen = sans(15, mismatches > 0 ? ui.theme.bad : ui.theme.good);
  const float needed = ui.width(verdict, pen) + 22;
  Rect place = row.cutRight(row.width > 120 ? std::min(needed, row.width) : 22);
  if (ui.touch(place).hovered) {
    ui.tip(ui.text("window.check_note", release, fmt::arg("mismatches", mismatches),
                   fmt::arg("adopted", trace.adopted)),
           verdict);
  }
  const Point sign = place.cutLeft(14, 7).centre();
  mismatches > 0 ? ui.cross(sign, 10, pen.color) : ui.tick(sign, 11, pen.color);
  ui.label(place, verdict, pen);
}

}  // namespace

void drawToolbar(Ui& ui, Workbench& bench, Rect area) {
  ui.fill(area, ui.theme.panel);
  Rect row = area.inset(14, 10);
  if (area.width > widthForName) {
    row.cutLeft(6);
    ui.labelLeft(row, "Moonscope", ui.title, 22);
  }
  for (const auto& [name, open] : {std::pair{"window.lessons", &openLessonsMenu},
                                   {"lesson.teach", &openTeachMenu},
                                   {"window.file", &openFileMenu},
                                   {"window.export", &openExportMenu},
                                   {"window.view", &openViewMenu}}) {
    menuButton(ui, bench, row.cutLeft(ui.buttonWidth(ui.text[name]), 8), ui.text[name], open);
  }
  if (ui.buttonRight(row, ui.text["window.present"], Look::Plain, hintFor(ui, Command::Present))) {
    perform(bench, Command::Present);
  }
  if (ui.buttonRight(row, ui.text["window.predict"], chosenIf(bench.mode().predicts()),
                     ui.text["window.predict_note"])) {
    perform(bench, Command::Predict);
  }
  row.cutRight(10);
  constexpr float roomForTheRest = 810;
  const float toCentre = area.width / 2 - versionsHalfWidth - row.left;
  row.cutLeft(keptWithin(toCentre, gutter, row.width - roomForTheRest));
  drawVersions(ui, bench, row);
  if (bench.run()) drawCheck(ui, *bench.run(), bench.script(), row);
}

}  // namespace moonscope::window
