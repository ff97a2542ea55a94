#include "core/player/guide.h"

#include <algorithm>

namespace moonscope {

Guide::Page Guide::page(const Playback& playback) const {
  if (turnedAt_ == playback.moves()) return turnedTo_;
  if (!route.isOpen) return Page::Between;
  if (playback.atEnd() && route.edits != Edits::None) {
    const bool failed = playback.lead().trace().outcome.ending != Ending::Finished;
    return failed ? Page::Between : Page::Task;
  }
  if (playback.atEnd()) return route.answerAt ? Page::Between : Page::Answer;
  const std::size_t passed = stopsPassed(playback);
  return passed > 0 && route.stops[passed - 1].step == playback.step() ? Page::Stop : Page::Between;
}

std::size_t Guide::stopsPassed(const Playback& playback) const {
  return convert<std::size_t>(std::ranges::count_if(
      route.stops, [&](const GuidedStop& stop) { return stop.step <= playback.step(); }));
}

void Guide::turn(Playback& playback, Direction direction) {
  const Page from = page(playback);
  const std::size_t count = route.stops.size();
  const std::size_t passed = from == Page::Question ? 0
                             : from >= Page::Answer ? count
                                                    : stopsPassed(playback);
  if (direction == Direction::Forward) {
    if (passed < count) return playback.seek(route.stops[passed].step, Motion::Forward);
    return turnTo(playback, from >= Page::Answer ? Page::Task : Page::Answer);
  }
  if (from == Page::Task) return turnTo(playback, Page::Answer);
  const std::size_t before = passed - (from == Page::Stop ? 1 : 0);
  if (before == 0) return turnTo(playback, Page::Question);
  playback.seek(route.stops[before - 1].step, Motion::Forward);
}

void Guide::turnTo(Playback& playback, Page wanted) {
  if (wanted == Page::Question) {
    playback.seek(route.questionBefore.value_or(Step{1}).previous());
    if (route.questionBefore)
      playback.lead().choose(playback.lead().events().at(*route.questionBefore).operation.table);
  } else if (wanted == Page::Answer && route.answerAt) {
    playback.seek(*route.answerAt);
  } else {
    playback.toEnd(Direction::Forward);
  }
  turnedTo_ = wanted;
  turnedAt_ = playback.moves();
}

}  // namespace moonscope
