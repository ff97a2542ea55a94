#include "app/scene/scene.h"

#include "core/explain/literal.h"

namespace moonscope::scene {

Scene buildScene(const Subject& subject, const View& view, const Style& style) {
  Scene scene;
  scene.viewport = scene.bounds = {0, 0, view.width, view.height};
  const auto state = subject.replay.table(subject.table);
  if (!state) return scene;
  const Trace& trace = subject.replay.trace();
  const Theme& theme = style.theme;
  scene.shapes.emplace_back(
      Label{{24, 28}, tableName(trace, subject.table), Font::Mono, 26, Align::Left, theme.text});
  for (std::uint32_t column = 0; column * 96 < view.width; ++column) {
    for (const Place place : {Place::slot(column + 1), Place::at(NodeIndex{column})}) {
      if (!state->has(place)) continue;
      const Rect rect{24 + column * 96.0F, place.inArray() ? 80.0F : 200.0F, 88, 48};
      const Value shown = place.inArray() ? state->valueAt(place) : state->keyAt(place);
      const Point middle{rect.left + 44, rect.top + 24};
      scene.shapes.emplace_back(Box{rect, 8, theme.raised, {theme.border, 1.5}});
      scene.shapes.emplace_back(
          Label{middle, literal(trace, shown, 6), Font::Mono, 17, Align::Centre, theme.text});
      scene.targets.push_back({rect, subject.table, place});
    }
  }
  return scene;
}

Camera cameraOn(const Subject& /*subject*/, const View& view, Place /*place*/) {
  return view.camera;
}

}  // namespace moonscope::scene
