#include "app/scene/scene.h"

#include "app/scene/compose/table_still.h"
#include "app/scene/kit/geometry.h"
#include "app/scene/objects/graph_still.h"
#include "app/scene/objects/stretches.h"
#include "app/scene/topics/topic.h"

namespace moonscope::scene {
namespace {

std::optional<Activity> activityIn(TableId table, const EventReader& events, Step step) {
  if (step == Step{}) return std::nullopt;
  Activity activity = activityAt(events, step);
  return activity.involves(table) ? std::optional{std::move(activity)} : std::nullopt;
}

Situation situationOf(const Subject& subject) {
  Situation situation{subject.replay, subject.table, std::nullopt, subject.showing};
  if (subject.moment == nullptr) return situation;
  situation.activity = activityIn(subject.table, subject.replay.events(), subject.moment->step);
  situation.pointers = subject.pointers;
  if (subject.showing == Showing::Question) {
    situation.earlierTable = subject.moment->operation.table;
    situation.earlierState = subject.moment->before;
  }
  return situation;
}

Situation situationBefore(const Subject& subject, TableId table, Step step) {
  const Moment& moment = *subject.moment;
  return {subject.replay,
          table,
          activityIn(table, subject.replay.events(), step),
          Showing::Step,
          moment.operation.table,
          moment.before,
          subject.previousPointers};
}

Still topicAt(const Subject& subject, Step step, const View& view, const Style& style) {
  if (showsGraph(subject.topic)) return composeGraph(subject, step, view, style);
  return composeTopic(subject.replay.events(), subject.topic, step, view, style, subject.showing);
}

Still stillOf(const Subject& subject, const View& view, const Style& style) {
  if (subject.topic == Topic::Tables) return composeTables(situationOf(subject), view, style);
  const Step now = subject.replay.step();
  const bool asks = subject.showing == Showing::Question && subject.moment != nullptr;
  return topicAt(subject, asks ? now.previous() : now, view, style);
}

// Steps on library tables are passed over, unless a library table is what is being watched.
Still stillBefore(const Subject& subject, const View& view, const Style& style) {
  const EventReader& events = subject.replay.events();
  const Step now = subject.moment->step;
  Step step = events.previousShown({subject.topic}, now).value_or(Step{});
  if (subject.topic != Topic::Tables) return topicAt(subject, step, view, style);
  const TableId table = subject.previousTable ? subject.previousTable : subject.table;
  if (events.trace().table(table).library) step = now.previous();
  return composeTables(situationBefore(subject, table, step), view, style);
}

}  // namespace

Scene buildScene(const Subject& subject, const View& view, const Style& style) {
  if ((subject.topic == Topic::Tables && !subject.table) || view.width <= 0 || view.height <= 0)
    return {};
  if (showsGraph(subject.topic) && style.graphs == nullptr) {
    GraphCache graphs;
    return buildScene(subject, view,
                      {style.theme, style.text, style.metrics, style.occupancies, &graphs});
  }
  Still still = stillOf(subject, view, style);
  std::vector<Shape>& shapes = still.scene.shapes;
  if (subject.progress >= 1 || subject.moment == nullptr || subject.showing != Showing::Step) {
    shapes = shapesOf(std::move(still.sprites));
  } else if (Still before = stillBefore(subject, view, style); subject.progress <= 0) {
    shapes = shapesOf(std::move(before.sprites));
  } else {
    shapes = shapesBetween(std::move(before.sprites), std::move(still.sprites), subject.progress);
  }
  return std::move(still.scene);
}

Camera cameraOn(const Subject& subject, const View& view, Place place) {
  constexpr float legible = 0.65F;
  constexpr float comfortable = 0.9F;
  View fitted = view;
  fitted.camera = {};
  const std::optional<PlaceInView> found = locate(situationOf(subject), fitted, place);
  if (!found || found->textScale >= legible) return {};
  const float zoom = comfortable / found->textScale;
  return {zoom, found->viewport.centre() - found->rect.centre() * zoom};
}

}  // namespace moonscope::scene
