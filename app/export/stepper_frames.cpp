#include "app/export/stepper_frames.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "app/export/svg.h"

namespace moonscope::figure {
namespace {

// From these least sizes the page's script can bring a label to 11 pixels, with the picture whole.
constexpr scene::View besideCaption{.width = 900, .height = 720, .leastText = 12.6F};
constexpr scene::View withoutCaption{.width = 1140, .height = 720, .leastText = 12.6F};
// For a phone: the least room that takes a whole picture, with type as large as fits.
constexpr scene::View narrowView{.width = 480, .height = 490, .scale = 4, .leastText = 11.7F};
constexpr float heightWithSource = 1.5F;

// "width height x y;frame;frame", with the point to keep in view if the picture has to scroll.
std::string layoutText(const scene::View& view, const scene::Scene& atRest,
                       const std::vector<std::string>& frames) {
  const scene::Point focus = atRest.focus.value_or(scene::Rect{}).centre();
  return fmt::format("{} {} {:.0f} {:.0f};{}", view.width, view.height, focus.x, focus.y,
                     fmt::join(frames, ";"));
}

}  // namespace

std::string StepperFrames::attributesOf(const StoryboardCursor& cursor, int count) {
  const scene::View& wideView =
      cursor.storyboard().request.caption ? besideCaption : withoutCaption;
  scene::Scene wide;
  std::vector<std::string> frames;
  for (int frame = 1; frame <= count; ++frame) {
    wide = cursor.sceneIn(wideView, convert<float>(frame) / count);
    frames.push_back(frameOf(wide));
  }
  if (std::equal(frames.begin() + 1, frames.end(), frames.begin())) frames.resize(1);
  scene::View phoneView = narrowView;
  if (cursor.storyboard().request.source) phoneView.height *= heightWithSource;
  const scene::Scene narrow = cursor.sceneIn(phoneView);
  return fmt::format(R"(data-wide="{}" data-narrow="{}")", layoutText(wideView, wide, frames),
                     layoutText(phoneView, narrow, {frameOf(narrow)}));
}

// Shapes that first appeared together mostly stay together, so runs are written as "first-last".
std::string StepperFrames::frameOf(const scene::Scene& scene) {
  std::vector<std::pair<std::size_t, std::size_t>> runs;
  for (const scene::Shape& shape : scene.shapes) {
    std::string element = svgElement(shape);
    if (element.empty()) continue;
    const auto [entry, added] = numbers_.try_emplace(std::move(element), numbers_.size());
    if (added) shapes_ += entry->first;
    if (runs.empty() || runs.back().second + 1 != entry->second) {
      runs.emplace_back(entry->second, 0);
    }
    runs.back().second = entry->second;
  }
  std::string frame;
  for (const auto& [first, last] : runs) {
    frame += fmt::format("{}{}", frame.empty() ? "" : " ", first);
    if (last != first) frame += fmt::format("-{}", last);
  }
  return frame;
}

}  // namespace moonscope::figure
