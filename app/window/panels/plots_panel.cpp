// Sizes over the run, and the lengths of the chains at its end.
#include <cmath>

#include "app/window/panels/panels.h"
#include "app/workbench/actions/navigation.h"
#include "core/text/literal.h"

namespace moonscope::window {
namespace {

constexpr float histogramShare = 0.27F;

struct Series {
  std::string_view name;
  std::uint64_t Sample::*figure;
  Color scene::Theme::*color;
};

constexpr std::array plottedSeries{
    Series{"window.array_size", &Sample::arraySize, &scene::Theme::good},
    Series{"window.node_count", &Sample::nodeCount, &scene::Theme::accent},
    Series{"window.live_keys", &Sample::liveKeys, &scene::Theme::active},
    Series{"window.bytes", &Sample::bytes, &scene::Theme::rehash}};

// Gives the step that was clicked.
std::optional<Step> drawSeries(Ui& ui, const Run& run, const Series& series, Rect area) {
  const std::vector<Sample>& history = run.profile->history;
  const Color color = ui.theme.*series.color;
  std::uint64_t peak = 0;
  for (const Sample& sample : history) peak = std::max(peak, sample.*series.figure);
  Rect header = area.cutTop(20, 2);
  ui.labelLeft(header, ui.text[series.name], bold(13, color), 8);
  ui.labelRight(header, ui.text("window.peak", fmt::arg("count", grouped(peak))), ui.small);
  ui.fill(area, faded(ui.theme.raised, 0.6F), 4);
  if (history.empty()) return std::nullopt;

  area = area.inset(4, 4);
  const double first = history.front().step.number;
  const double span = std::max(history.back().step.number - first, 1.0);
  const auto xOf = [&](Step step) {
    return area.left +
           area.width * convert<float>(std::clamp((step.number - first) / span, 0.0, 1.0));
  };
  scene::Line line{{}, {color, 1.6F}};
  const Sample* pointed = &history.front();
  for (const Sample& sample : history) {
    const float y = area.bottom() - area.height * convert<float>(sample.*series.figure) /
                                        convert<float>(std::max<std::uint64_t>(peak, 1));
    line.points.push_back({xOf(sample.step), y});
    if (xOf(sample.step) <= ui.mouse().x) pointed = &sample;
  }
  ui.fill({xOf(run.playback.step()), area.top, 1, area.height}, ui.theme.muted);
  ui.painter()(line);
  const Touch touch = ui.touch(area);
  if (touch.hovered) {
    ui.fill({xOf(pointed->step), area.top, 1, area.height}, color);
    ui.tip(stepName(ui, run.playback.positionOf(pointed->step)), grouped(pointed->*series.figure));
  }
  return touch.clicked ? std::optional{pointed->step} : std::nullopt;
}

void drawHistogram(Ui& ui, const std::vector<std::uint64_t>& lengths, Rect area) {
  constexpr std::size_t bars = 8;
  std::array<std::uint64_t, bars> counts{};
  for (std::size_t length = 1; length < lengths.size(); ++length)
    counts.at(std::min(length, bars) - 1) += lengths[length];
  const auto tallest =
      convert<float>(std::max<std::uint64_t>(*std::max_element(counts.begin(), counts.end()), 1));
  ui.label(area.cutTop(30, 6), ui.text["window.chain_lengths"], bold(14, ui.theme.muted));
  const float height = area.height / bars;
  for (std::size_t bar = 0; bar < bars; ++bar) {
    Rect row = area.cutTop(height);
    ui.label(row.cutLeft(22, 8), fmt::format("{}{}", bar + 1, bar + 1 == bars ? "+" : ""),
             ui.small.aligned(Align::Right));
    if (counts.at(bar) == 0) continue;
    const float length =
        std::max((row.width - 62) * convert<float>(counts.at(bar)) / tallest, 2.0F);
    ui.fill(row.cutLeft(length, 6).inset(0, height * 0.18F), ui.theme.accent, 2);
    ui.label(row, grouped(counts.at(bar)), sans(13, ui.theme.text));
  }
}

}  // namespace

void drawPlots(Ui& ui, Workbench& bench, Rect area) {
  Run& run = *bench.run();
  const ProfileView& view = *run.profile;
  drawHistogram(ui, view.profile.chainLengths, area.cutRight(area.width * histogramShare, 24));
  Rect choices = area.cutTop(buttonHeight, 6);
  const auto offer = [&](TableId table) {
    const std::string name = table ? tableName(*run.trace, table) : ui.text["window.all_tables"];
    if (ui.buttonLeft(choices, name, chosenIf(table == view.plotted))) startProfile(bench, table);
  };
  offer({});
  if (view.plotted) offer(view.plotted);
  if (const TableId shown = run.playback.lead().table(); shown && shown != view.plotted)
    offer(shown);

  const float across = area.width / 2 - 8;
  const float down = area.height / 2 - 3;
  for (std::size_t index = 0; index < plottedSeries.size(); ++index) {
    const Rect place{index % 2 == 0 ? area.left : area.right() - across,
                     index < 2 ? area.top : area.bottom() - down, across, down};
    if (const auto clicked = drawSeries(ui, run, plottedSeries.at(index), place)) {
      run.playback.seek(*clicked);
      bench.showTab(Tab::Tables);
    }
  }
}

}  // namespace moonscope::window
