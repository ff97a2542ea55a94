#include "app/workbench/camera_rig.h"

#include <cmath>

#include "app/scene/kit/geometry.h"

namespace moonscope::window {
namespace {

Point seenBy(const scene::Camera& camera, Point fitted) {
  return fitted * camera.zoom + camera.pan;
}

}  // namespace

bool CameraRig::moving() const {
  return current_.zoom != wanted_.zoom || current_.pan.x != wanted_.pan.x ||
         current_.pan.y != wanted_.pan.y;
}

Rect CameraRig::fittedArea(const Rect& rect) const {
  const auto& [zoom, pan] = current_;
  return {(rect.left - pan.x) / zoom, (rect.top - pan.y) / zoom, rect.width / zoom,
          rect.height / zoom};
}

void CameraRig::observe(const scene::Scene& scene, TableId table, Step step) {
  viewport_ = scene.viewport;
  bounds_ = fittedArea(scene.bounds);
  focus_ = scene.focus ? std::optional{fittedArea(*scene.focus)} : std::nullopt;
  largestZoom_ = std::max(scene.largestZoom, 1.0F);
  if (table != table_ || wanted_.zoom > largestZoom_ * 2) {
    fit();
  } else if (step != step_ && focus_ && !fitted()) {
    const Rect comfortable = viewport_.inset(viewport_.width / 8, viewport_.height / 6);
    if (!comfortable.contains(seenBy(wanted_, focus_->centre()))) centreOn(focus_->centre());
  }
  table_ = table;
  step_ = step;
}

void CameraRig::advance(double seconds) {
  const auto share = convert<float>(1 - std::exp(-std::min(seconds, 0.05) * 16));
  const scene::Camera before = current_;
  current_ = {std::lerp(current_.zoom, wanted_.zoom, share), mix(current_.pan, wanted_.pan, share)};
  const Point now = seenBy(current_, viewport_.centre());
  const Point then = seenBy(wanted_, viewport_.centre());
  const bool stuck =
      seconds > 0.005 && before.pan.x == current_.pan.x && before.pan.y == current_.pan.y;
  const bool close =
      std::abs(current_.zoom / wanted_.zoom - 1) < 0.002F && distance(now, then) < 0.5F;
  if (stuck || close) current_ = wanted_;
}

void CameraRig::zoom(float factor, std::optional<Point> about) {
  const bool focusInView = focus_ && viewport_.contains(seenBy(wanted_, focus_->centre()));
  const Point fixed =
      about.value_or(focusInView ? seenBy(wanted_, focus_->centre()) : viewport_.centre());
  const float zoom = std::clamp(wanted_.zoom * factor, 1.0F, largestZoom_);
  wanted_ = {zoom, fixed - (fixed - wanted_.pan) * (zoom / wanted_.zoom)};
  keepInPicture();
}

void CameraRig::zoomToFocus() {
  if (!focus_) return;
  wanted_.zoom = std::max(std::min(largestZoom_, 1.5F), largestZoom_ / 3);
  centreOn(focus_->centre());
}

void CameraRig::pan(Point by) {
  wanted_.pan = wanted_.pan + by;
  keepInPicture();
  current_ = wanted_;
}

void CameraRig::cutTo(const scene::Camera& camera, TableId table, Step step) {
  current_ = wanted_ = camera;
  table_ = table;
  step_ = step;
}

void CameraRig::centreOn(Point fitted) {
  wanted_.pan = viewport_.centre() - fitted * wanted_.zoom;
  keepInPicture();
}

// The picture's edges may come in as far as the middle of the view, and no further.
void CameraRig::keepInPicture() {
  if (fitted()) return fit();
  const Point middle = viewport_.centre();
  const float zoom = wanted_.zoom;
  wanted_.pan = {std::min(std::max(wanted_.pan.x, middle.x - bounds_.right() * zoom),
                          middle.x - bounds_.left * zoom),
                 std::min(std::max(wanted_.pan.y, middle.y - bounds_.bottom() * zoom),
                          middle.y - bounds_.top * zoom)};
}

}  // namespace moonscope::window
