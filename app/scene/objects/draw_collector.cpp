#include "app/scene/objects/drawing.h"

namespace moonscope::scene::objects {
namespace {

// In ems.
constexpr float pillHeight = 1.6F;
constexpr float pillPadding = 0.7F;
constexpr float chevronRoom = 1.1F;
constexpr float shortestGauge = 3;
constexpr float longestGauge = 9;
constexpr float gaugeHeight = 0.5F;
constexpr float stripGap = 0.7F;

constexpr std::array phaseKeys{"graph.pause", "graph.mark", "graph.sweep", "graph.finalize"};

void drawPhases(Canvas& canvas, const Diagram& diagram, float em, Rect& strip) {
  const Theme& theme = canvas.theme;
  const Pen bold{Font::SansBold, em, theme.active};
  const auto widthOf = [&](const char* key) {
    return canvas.widthOf(canvas.text[key], bold) + 2 * pillPadding * em;
  };
  for (std::size_t phase = 0; phase < phaseKeys.size(); ++phase) {
    const bool lit = phase == ordinal(diagram.collector.phase);
    const Rect gap = strip.cutLeft(phase > 0 ? chevronRoom * em : 0);
    const Rect pill = strip.cutLeft(widthOf(phaseKeys.at(phase))).withHeight(pillHeight * em);
    if (lit) {
      canvas.begin(spriteId("current phase"), Layer::Cover, pill);
      canvas.pill(pill, theme.active, canvas.tint(theme.active));
    }
    canvas.begin(spriteId("phase", phase), Layer::Board, pill);
    if (phase > 0) canvas.sign(Sign::Skip, gap.centre(), em * 0.42F, theme.muted);
    canvas.write(pill.centre(), canvas.text[phaseKeys.at(phase)],
                 lit ? bold : Pen{Font::Sans, em, theme.muted}, pill.width);
  }
}

std::string kibibytes(std::uint64_t bytes) {
  constexpr double kibibyte = 1024;
  constexpr std::uint64_t shownWithTenths = 100 * 1024;
  if (bytes >= shownWithTenths) return grouped(bytes / convert<std::uint64_t>(kibibyte));
  return fmt::format("{:.1f}", convert<double>(bytes) / kibibyte);
}

// The bar ends at the threshold, where the collector next works by itself.
void drawGauge(Canvas& canvas, const CollectorState& collector, float em, Rect strip) {
  const Theme& theme = canvas.theme;
  const Pen pen{Font::Sans, em * 0.92F, theme.muted, Align::Right};
  const std::string used = kibibytes(collector.bytes);
  const std::string limit = kibibytes(collector.threshold.value_or(0));
  const auto worded = [&](std::string_view key) {
    return canvas.text(key, fmt::arg("used", used), fmt::arg("limit", limit));
  };
  const bool runs = collector.threshold.has_value();
  const float bar = runs ? (shortestGauge + stripGap) * em : 0;
  std::string words = worded(runs ? "graph.gauge" : "graph.gauge_stopped");
  if (canvas.widthOf(words, pen) > strip.width - bar)
    words = worded(runs ? "graph.gauge_brief" : "graph.gauge_stopped_brief");
  if (canvas.widthOf(words, pen) > strip.width) words = worded("graph.gauge_size");
  if (canvas.widthOf(words, pen) > strip.width) return;
  canvas.begin(spriteId("gauge"), Layer::Board, strip);
  // In whole steps, so that the bar stays put while the digits change.
  const float taken = std::ceil(canvas.widthOf(words, pen) / (2 * em)) * 2 * em;
  canvas.write(within(strip, 1, 0.5F), std::move(words), pen, strip.width);
  strip.width -= taken + stripGap * em;
  if (!runs || strip.width < shortestGauge * em / 2) return;
  const Rect track =
      strip.cutRight(std::min(strip.width, longestGauge * em)).withHeight(gaugeHeight * em);
  const float share = convert<float>(collector.bytes) /
                      convert<float>(std::max<std::uint64_t>(*collector.threshold, 1));
  canvas.add(Box{track, track.height / 2, theme.raised, {theme.border, canvas.unit}});
  canvas.add(Box{Rect{track}.cutLeft(std::max(track.width * std::min(share, 1.0F), track.height)),
                 track.height / 2, share < 1 ? theme.accent : theme.bad});
  canvas.add(Box{around(within(track, 1, 0.5F), 2 * canvas.unit, em), 0, theme.text});
}

}  // namespace

void drawCollectorStrip(Canvas& canvas, const Diagram& diagram, Rect strip) {
  const float em = canvas.legible(text_size::key * canvas.spacing);
  drawPhases(canvas, diagram, em, strip);
  strip.cutLeft(stripGap * em);
  if (diagram.collector.bytes > 0) drawGauge(canvas, diagram.collector, em, strip);
}

}  // namespace moonscope::scene::objects
