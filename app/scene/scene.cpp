#include "app/scene/scene.h"

#include "app/scene/geometry.h"
#include "app/scene/still.h"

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
  if (subject.showing == Showing::Question) {
    situation.earlierTable = subject.moment->operation.table;
    situation.earlierState = subject.moment->before;
  }
  return situation;
}

// Steps on library tables are passed over, unless a library table is what is being watched.
Situation situationBefore(const Subject& subject) {
  const Moment& moment = *subject.moment;
  const EventReader& events = subject.replay.events();
  const TableId table = subject.previousTable ? subject.previousTable : subject.table;
  const Step step = events.trace().table(table).library
                        ? moment.step.previous()
                        : events.scriptStep(moment.step, Direction::Backward).value_or(Step{});
  return {subject.replay,         table,        activityIn(table, events, step), Showing::Step,
          moment.operation.table, moment.before};
}

}  // namespace

Scene buildScene(const Subject& subject, const View& view, const Style& style) {
  if (!subject.table || view.width <= 0 || view.height <= 0) return {};
  Still still = compose(situationOf(subject), view, style);
  if (subject.progress >= 1 || subject.moment == nullptr || subject.showing != Showing::Step) {
    still.scene.shapes = shapesOf(std::move(still.sprites));
    return std::move(still.scene);
  }
  Still before = compose(situationBefore(subject), view, style);
  still.scene.shapes =
      subject.progress <= 0
          ? shapesOf(std::move(before.sprites))
          : shapesBetween(std::move(before.sprites), std::move(still.sprites), subject.progress);
  return std::move(still.scene);
}

Camera cameraOn(const Subject& subject, const View& view, Place place) {
  constexpr float legible = 0.65F;
  constexpr float comfortable = 0.9F;
  View fitted = view;
  fitted.camera = {};
  const std::optional<Whereabouts> found = locate(situationOf(subject), fitted, place);
  if (!found || found->textScale >= legible) return {};
  const float zoom = comfortable / found->textScale;
  return {zoom, centreOf(found->viewport) - centreOf(found->rect) * zoom};
}

}  // namespace moonscope::scene
