#include "app/export/stepper_frames.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "app/export/svg.h"

namespace moonscope::figure {
namespace {

// The page's script scales a picture no further down than leaves leastText at 11 pixels.
constexpr scene::View besideCaption{.width = 900, .height = 720, .leastText = 15.5F};
constexpr scene::View withoutCaption{.width = 1140, .height = 720, .leastText = 15.5F};
// The room that the smallest phone has beside a long narration.
constexpr scene::View narrowView{.width = 356, .height = 320, .scale = 2, .leastText = 11};
constexpr scene::View listingView{.width = 340, .height = 210, .leastText = 11};

// "width height leastText x y;frame;frame", with the point to keep in view if it has to scroll.
std::string layoutText(const scene::View& view, const scene::Scene& atRest,
                       const std::vector<std::string>& frames) {
  const scene::Point focus = atRest.focus.value_or(scene::Rect{}).centre();
  return fmt::format("{} {} {} {:.0f} {:.0f};{}", view.width, view.height, view.leastText, focus.x,
                     focus.y, fmt::join(frames, ";"));
}

// For a run without steps.
scene::Scene emptyScene(const Storyboard& storyboard, const scene::View& view) {
  scene::Scene scene;
  scene.shapes.emplace_back(scene::Label{{view.width / 2, view.height / 2},
                                         storyboard.text["export.page.no_table"],
                                         scene::Font::Sans,
                                         1.5F * view.leastText,
                                         scene::Align::Centre,
                                         storyboard.theme().muted});
  return scene;
}

}  // namespace

std::string StepperFrames::attributesOf(const StoryboardCursor& cursor, int count) {
  const std::string wide = wideLayout(cursor, count);
  const std::string narrow = narrowLayout(cursor);
  const std::string listing = listingLayout(cursor);
  return fmt::format(R"(data-wide="{}" data-narrow="{}" data-listing="{}")", wide, narrow, listing);
}

std::string StepperFrames::wideLayout(const StoryboardCursor& cursor, int count) {
  const Storyboard& storyboard = cursor.storyboard();
  const scene::View& view = storyboard.request.caption ? besideCaption : withoutCaption;
  scene::Scene scene;
  std::vector<std::string> frames;
  for (int frame = 1; frame <= count; ++frame) {
    scene = storyboard.steps.empty() ? emptyScene(storyboard, view)
                                     : cursor.sceneIn(view, convert<float>(frame) / count);
    frames.push_back(frameOf(scene.shapes));
  }
  if (std::equal(frames.begin() + 1, frames.end(), frames.begin())) frames.resize(1);
  return layoutText(view, scene, frames);
}

std::string StepperFrames::narrowLayout(const StoryboardCursor& cursor) {
  const Storyboard& storyboard = cursor.storyboard();
  const scene::Scene scene =
      storyboard.steps.empty() ? emptyScene(storyboard, narrowView) : cursor.pictureIn(narrowView);
  return layoutText(narrowView, scene, {frameOf(scene.shapes)});
}

std::string StepperFrames::listingLayout(const StoryboardCursor& cursor) {
  const std::vector<scene::Shape> shapes =
      cursor.sourceShapes({0, 0, listingView.width, listingView.height}, listingView.leastText);
  return shapes.empty() ? "" : layoutText(listingView, {}, {frameOf(shapes)});
}

// Shapes that first appeared together mostly stay together, so runs are written as "first-last".
std::string StepperFrames::frameOf(const std::vector<scene::Shape>& shapes) {
  std::vector<std::pair<std::size_t, std::size_t>> runs;
  for (const scene::Shape& shape : shapes) {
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
