#include "core/player/playback.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/player/step_search.h"

namespace moonscope {
namespace {

constexpr double secondsMoving = 0.6;
constexpr double secondsPerStep = 1.3;
constexpr double secondsPerSweep = 2.5;
constexpr std::uint32_t longResize = 48;
// Beyond this, marks show as density, where the few on library tables make no difference.
constexpr Step mostStepsToSift{200'000};

}  // namespace

Playback::Playback(const std::vector<SharedTrace>& traces, Topic topic, const std::stop_token& stop)
    : sides_(traces.begin(), traces.end()) {
  if (traces.size() > 1) comparison_.emplace(traces, stop);
  if (traces.front()->lastStep() <= mostStepsToSift) {
    for (std::vector<Step>& steps : scriptMarks_.emplace(traces.front()->marks)) {
      std::erase_if(steps, [&](Step step) { return passedOver(step); });
    }
  }
  setTopic(topic);
  toEnd(Direction::Backward);
}

void Playback::setTopic(Topic topic) {
  for (Cursor& side : sides_) side.topic = topic;
  seek(step());
}

std::span<const Step> Playback::marks(Mark mark) const {
  if (topic() != Topic::Tables) return {};
  return (scriptMarks_ && library == LibraryTables::Hidden ? *scriptMarks_
                                                           : lead().trace().marks)[ordinal(mark)];
}

bool Playback::passedOver(Step step) const {
  return !lead().events().shows({.library = library}, step);
}

std::optional<Step> Playback::beyond(Step from, Direction direction) const {
  return lead().events().nearestShown(filter(), from, direction);
}

std::optional<Steps> Playback::neighbour(Direction direction) const {
  if (matchesOperations())
    return comparison_->advance({sides_[0].step(), sides_[1].step()}, direction);
  const std::optional<Step> found = beyond(step(), direction);
  return found ? std::optional{aligned(*found)} : std::nullopt;
}

Steps Playback::aligned(Step step) const {
  if (!comparison_) return {step};
  if (matchesOperations()) return comparison_->alignedWith(0, step);
  return {step, counterpartOf(lead().trace(), step, sides_[1].trace(), topic())};
}

bool Playback::travel(Steps to, Motion motion) {
  ++moves_;
  ended_ = false;
  const std::optional<Step> held = gate ? gate(step(), to.front()) : std::nullopt;
  if (held) {
    pause();
    to = aligned(*held);
    motion = Motion::None;
  }
  for (std::size_t side = 0; side < sides_.size(); ++side) {
    const bool waits = comparison_ && to[side] == sides_[side].step();
    if (!waits) sides_[side].moveTo(to[side], motion);
  }
  shownFor_ = 0;
  return !held;
}

void Playback::goOn() {
  if (const std::optional<Steps> steps = neighbour(Direction::Forward)) {
    travel(*steps, Motion::Forward);
    return;
  }
  Steps here;
  for (const Cursor& side : sides_) here.push_back(side.step());
  ended_ = travel(here, Motion::None);
}

void Playback::show(const Steps& steps) {
  pause();
  travel(steps, Motion::Forward);
}

void Playback::step(Direction direction) {
  pause();
  if (direction == Direction::Forward) return goOn();
  ++moves_;
  if (std::exchange(ended_, false)) return;
  if (const std::optional<Steps> steps = neighbour(direction)) travel(*steps, Motion::Backward);
}

void Playback::stepOverLine(Direction direction) {
  const auto lineOf = [&](Step step) { return lineAt(lead().events(), step); };
  const bool forward = direction == Direction::Forward;
  std::optional<Step> next = beyond(step(), direction);
  if (!next) return;
  // Either way, it stops on the last step of a line.
  const auto passed = lineOf(forward ? *next : step());
  Step reached = *next;
  for (; next && lineOf(*next) == passed; next = beyond(*next, direction)) reached = *next;
  seek(forward ? reached : next.value_or(reached), forward ? Motion::Forward : Motion::None);
}

void Playback::stepOver(Direction direction) {
  if (lead().moment() == nullptr) return;
  if (direction == Direction::Forward ? atLastEvent() : ended_) return step(direction);
  if (topic() != Topic::Tables) return stepOverLine(direction);
  if (direction == Direction::Backward) {
    seek(beyond(lead().moment()->operation.first, direction).value_or(Step{}));
  } else if (const std::optional<Step> next = beyond(step(), direction)) {
    seek(lead().events().endOfOperation(*next), Motion::Forward);
  }
}

void Playback::toEnd(Direction direction) {
  seek(direction == Direction::Forward ? lead().trace().lastStep() : Step{});
  // The other side may have steps before the lead's first, or after its last.
  if (direction == Direction::Backward) {
    if (!matchesOperations()) return;
    if (const auto first = comparison_->advance(Steps(sides_.size()), Direction::Forward))
      travel(*first, Motion::None);
    return;
  }
  if (matchesOperations() && !atLastEvent()) {
    const Cursor& other = sides_[1];
    if (const auto last = other.events().previousShown({}, other.trace().lastStep().next()))
      travel(comparison_->alignedWith(1, *last), Motion::None);
  }
  if (atLastEvent()) goOn();
}

void Playback::seekPosition(std::uint32_t wanted) {
  if (wanted >= length()) return toEnd(Direction::Forward);
  seek(lead().events().nthShown(filter(), wanted));
}

void Playback::seek(Step target, Motion motion) {
  pause();
  target = std::min(target, lead().trace().lastStep());
  std::optional<Step> found = beyond(target.next(), Direction::Backward);
  if (!found) found = beyond(target, Direction::Forward);
  travel(found ? aligned(*found) : Steps(sides_.size()), motion);
}

bool Playback::jump(Mark mark, Direction direction) {
  const std::span<const Step> steps = marks(mark);
  const auto toFirstShown = [&](auto from, auto end) {
    const auto found = std::find_if(from, end, [&](Step each) { return !passedOver(each); });
    if (found != end) seek(*found, Motion::Forward);
    return found != end;
  };
  const auto [here, after] = std::equal_range(steps.begin(), steps.end(), step());
  return direction == Direction::Forward
             ? toFirstShown(after, steps.end())
             : toFirstShown(std::make_reverse_iterator(here), steps.rend());
}

void Playback::play() {
  if (atEnd()) {
    toEnd(Direction::Backward);
  } else if (!lead().animating()) {
    shownFor_ = secondsPerStep;
  }
  playing_ = true;
}

void Playback::pause() {
  playing_ = false;
  sweepEnd_.reset();
}

void Playback::playOneStep() {
  const Moment* moment = lead().moment();
  if (moment != nullptr && std::holds_alternative<event::Resize>(moment->event)) sweep();
  if (sweepEnd_) return;
  goOn();
  if (atEnd() || std::ranges::binary_search(pauses, step())) pause();
}

void Playback::advance(double seconds) {
  for (Cursor& side : sides_) side.animate(convert<float>(seconds * speed / secondsMoving));
  if (sweepEnd_) {
    const auto stride = convert<std::uint32_t>(std::ceil(sweepRate_ * std::min(seconds, 0.1)));
    const Step end = *sweepEnd_;
    const Step reached = std::min(Step{step().number + stride}, end);
    if (reached == end) sweepEnd_.reset();
    travel(aligned(reached), reached == end ? Motion::Forward : Motion::None);
  } else if (playing_) {
    // A slow frame does not make it skip steps that were meant to be seen.
    double due = std::min(shownFor_ + seconds * speed, secondsPerStep + speed * 0.1);
    for (; playing_ && !sweepEnd_ && due >= secondsPerStep; due -= secondsPerStep) playOneStep();
    shownFor_ = due;
  }
}

double Playback::secondsOfRest() const {
  if (sweepEnd_ || std::ranges::any_of(sides_, &Cursor::animating)) return 0;
  return playing_ ? std::max(secondsPerStep - shownFor_, 0.0) / speed : INFINITY;
}

std::optional<Step> Playback::endOfLongResize() const {
  const Moment* moment = lead().moment();
  if (moment == nullptr || !moment->after || !moment->after->isResizing()) return std::nullopt;
  auto& [first, last] = knownResize_;
  if (first != moment->after->resizing) {
    const EventReader& events = lead().events();
    first = moment->after->resizing;
    last = events.endOfOperation(first);
    while (last > first && !std::holds_alternative<event::Release>(events.at(last).event)) {
      last = last.previous();
    }
  }
  return last.number - first.number > longResize ? std::optional{last} : std::nullopt;
}

void Playback::sweep() {
  sweepEnd_ = endOfLongResize();
  if (sweepEnd_) sweepRate_ = (sweepEnd_->number - step().number) * speed / secondsPerSweep;
}

}  // namespace moonscope
