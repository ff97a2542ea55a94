// What each line costs, and what to do about it.
#include "app/window/panels/panels.h"
#include "app/workbench/actions/navigation.h"
#include "app/workbench/wording.h"

namespace moonscope::window {
namespace {

constexpr float findingsShare = 0.27F;
constexpr float widestFindings = 332;
constexpr float plotsShare = 0.42F;
constexpr float costRowHeight = 28;
constexpr float leastNameWidth = 100;
constexpr float widestFigure = 110;

// The headings of figuresOf.
constexpr std::array profileColumns{
    "window.tables_made",   "window.operations", "window.collisions",
    "window.relocations",   "window.rehashes",   "window.moved",
    "window.longest_chain", "window.bytes_held", "window.bytes_empty"};

std::vector<ProfileRow>& rowsOf(ProfileView& view) {
  return view.byCreator ? view.profile.byCreator : view.profile.byLine;
}

void sortRows(ProfileView& view) {
  const auto figure = [&](const ProfileRow& row) {
    return view.sortedBy ? figuresOf(row).at(*view.sortedBy).amount : heatOf(row.costs);
  };
  std::ranges::stable_sort(rowsOf(view), std::greater{}, figure);
}

std::string placeName(const Ui& ui, const Trace& trace, SourceId source, std::uint32_t line) {
  if (!source || source == mainSource) return lineName(ui, line);
  return fmt::format("{}:{}", std::filesystem::path{trace.source(source).name}.filename().string(),
                     line);
}

void drawFigures(const Ui& ui, const ProfileRow& row, const std::string& name, Rect area,
                 float cell, Font font) {
  for (std::size_t index = profileColumns.size(); index-- > 0;) {
    const std::uint64_t figure = figuresOf(row).at(index).amount;
    Rect place = area.cutRight(cell).inset(4, 0);
    const Pen pen{font, 14, figure > 0 ? ui.theme.text : faded(ui.theme.muted, 0.6F)};
    const bool fits = ui.width(grouped(figure), pen) <= place.width;
    ui.labelRight(place, fits ? grouped(figure) : abbreviated(figure), pen);
  }
  ui.label(area.inset(8, 0), name, {font, 14, ui.theme.text, Align::Left});
}

void drawCosts(Ui& ui, Workbench& bench, Rect area) {
  ProfileView& view = *bench.run()->profile;
  Rect choices = area.cutTop(buttonHeight, 8);
  for (const bool byCreator : {false, true}) {
    if (ui.buttonLeft(choices, ui.text[byCreator ? "window.by_creator" : "window.by_line"],
                      chosenIf(byCreator == view.byCreator))) {
      view.byCreator = byCreator;
      sortRows(view);
    }
  }
  const float across = area.width - 10;
  const float cell = std::min((across - leastNameWidth) / profileColumns.size(), widestFigure);
  Rect header = area.cutTop(40).cutLeft(across);
  for (std::size_t index = profileColumns.size(); index-- > 0;) {
    Rect place = header.cutRight(cell);
    if (ui.row(place, chosenIf(view.sortedBy == index)).clicked) {
      view.sortedBy = view.sortedBy == index ? std::nullopt : std::optional{index};
      sortRows(view);
    }
    const std::string& name = ui.text[profileColumns.at(index)];
    const Pen pen = sans(12.5F, view.sortedBy == index ? ui.theme.accent : ui.theme.muted)
                        .aligned(Align::Right);
    const std::size_t split = name.find('\n');
    place = place.inset(2, 3).moved({-2, 0});
    ui.label(place.cutBottom(17), name.substr(split + 1), pen);
    if (split != name.npos) ui.label(place, name.substr(0, split), pen);
  }
  drawFigures(ui, view.profile.total, ui.text["window.total"],
              area.cutTop(costRowHeight).cutLeft(across), cell, Font::SansBold);
  ui.fill(area.cutTop(1, 2), ui.theme.border);
  const std::vector<ProfileRow>& rows = rowsOf(view);
  const double total =
      convert<double>(std::max<std::uint64_t>(heatOf(view.profile.total.costs), 1));
  ui.list("costs", area, rows.size(), costRowHeight, std::nullopt,
          [&](std::size_t index, Rect place) {
            const ProfileRow& row = rows[index];
            place.width = across;
            if (ui.row(place).clicked) goToEvidence(bench, row.step);
            const auto share = convert<float>(convert<double>(heatOf(row.costs)) / total);
            ui.fill({place.left, place.top + 3, place.width * share, place.height - 6},
                    faded(ui.theme.relocation, 0.14F), 4);
            const std::string name = placeName(ui, *bench.run()->trace, row.source, row.line);
            drawFigures(ui, row, row.name.empty() ? name : name + " · " + row.name, place, cell,
                        Font::Sans);
          });
}

void drawFindings(Ui& ui, Workbench& bench, Rect area) {
  Rect header = area.cutTop(buttonHeight, 6);
  if (ui.closeButton(header.cutRight(buttonHeight, 0).moved({-8, 0}))) bench.showTab(Tab::Tables);
  ui.label(header, ui.text["window.findings"], bold(17, ui.theme.text));
  ui.scroll("findings", area, 0, [&](Rect& column) {
    const std::vector<Finding>& findings = bench.run()->profile->profile.findings;
    if (findings.empty())
      ui.paragraph(column, ui.text["window.no_findings"], sans(15, ui.theme.muted));
    for (const Finding& finding : findings) {
      ui.paragraph(column, finding.title, bold(16, ui.theme.relocation), 4);
      ui.paragraph(column, finding.evidence, ui.body, 6);
      ui.paragraph(column, finding.remedy, sans(15, ui.theme.good), 8);
      Rect row = column.cutTop(28, 22);
      const std::string place = placeName(ui, *bench.run()->trace, finding.source, finding.line);
      if (ui.buttonLeft(row, ui.text("window.watch_it", fmt::arg("place", place))))
        goToEvidence(bench, finding.step);
    }
  });
}

}  // namespace

void drawProfile(Ui& ui, Workbench& bench, Rect area) {
  if (!bench.run()->profile) return ui.panel(area);
  Rect findings = area.cutRight(std::min(area.width * findingsShare, widestFindings), gutter);
  ui.panel(findings);
  findings.cutLeft(18);
  drawFindings(ui, bench, findings.inset(0, 10));
  const Rect plots = area.cutBottom(area.height * plotsShare, gutter);
  ui.panel(plots);
  drawPlots(ui, bench, plots.inset(16, 10));
  ui.panel(area);
  drawCosts(ui, bench, area.inset(12, 10));
}

}  // namespace moonscope::window
