// Moves a picture's camera: smoothly, within the picture, and after the action.
#pragma once

#include "app/scene/scene.h"
#include "app/ui/geometry.h"

namespace moonscope::window {

class CameraRig {
 public:
  const scene::Camera& camera() const { return current_; }
  bool fitted() const { return wanted_.zoom == 1; }
  bool moving() const;

  // Takes the measure of a scene that was built with camera(). On a new step it follows the focus.
  void observe(const scene::Scene& scene, TableId table, Step step);
  void advance(double seconds);

  void fit() { wanted_ = {}; }
  void zoom(float factor, std::optional<Point> about = {});
  void zoomToFocus();
  void pan(Point by);
  void cutTo(const scene::Camera& camera, TableId table, Step step);

 private:
  Rect fittedArea(const Rect& rect) const;
  void centreOn(Point fitted);
  void keepInPicture();

  scene::Camera current_;
  scene::Camera wanted_;
  Rect viewport_;
  Rect bounds_;  // this and the focus as the default camera sees them
  std::optional<Rect> focus_;
  float largestZoom_ = 1;
  TableId table_;
  Step step_;
};

}  // namespace moonscope::window
