// Stepping and playing through one trace, or through two together.
#pragma once

#include <functional>

#include "app/window/cursor.h"
#include "core/explain/comparison.h"

namespace moonscope::window {

class Playback {
 public:
  static constexpr std::array speeds{0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 32.0, 256.0};

  // Paused at the first step. With two traces this reads both, so keep it off the drawing thread.
  explicit Playback(const std::vector<SharedTrace>& traces);

  std::vector<Cursor>& sides() { return sides_; }
  const std::vector<Cursor>& sides() const { return sides_; }
  Cursor& lead() { return sides_.front(); }
  const Cursor& lead() const { return sides_.front(); }
  const Comparison* comparison() const { return comparison_ ? &*comparison_ : nullptr; }
  Step step() const { return lead().step(); }
  bool atEnd() const { return !neighbour(Direction::Forward); }
  const std::vector<Step>& marks(Mark mark) const;

  // All of these pause.
  void step(Direction direction);
  void stepOver(Direction direction);
  void toEnd(Direction direction);
  bool jump(Mark mark, Direction direction);  // false if there is none
  // To the nearest step that is not passed over.
  void seek(Step target, Motion motion = Motion::None);
  void show(const Steps& steps);

  bool playing() const { return playing_ || sweepEnd_; }
  void play();
  void pause();
  void advance(double seconds);
  // Until the picture next changes by itself; infinite while paused.
  double secondsOfRest() const;

  // The last step of the resize in progress, if it is too long to watch entry by entry.
  std::optional<Step> endOfLongResize() const;
  void sweep();

  double speed = 1;
  bool showsLibrary = false;
  std::vector<Step> pauses;  // playing stops on these
  // Asked before each move. It may name an earlier step, where the move then ends, paused.
  std::function<std::optional<Step>(Step from, Step to)> gate;

 private:
  std::optional<Step> beyond(Step from, Direction direction) const;
  std::optional<Steps> neighbour(Direction direction) const;
  bool passedOver(Step step) const;
  Steps aligned(Step step) const;
  void travel(Steps to, Motion motion);
  void playOneStep();

  std::vector<Cursor> sides_;
  std::optional<Comparison> comparison_;
  std::optional<std::array<std::vector<Step>, allMarks.size()>> scriptMarks_;
  bool playing_ = false;
  double shownFor_ = 0;  // in seconds at speed 1
  std::optional<Step> sweepEnd_;
  double sweepRate_ = 0;
  mutable std::pair<Step, Step> knownResize_;  // its first and last steps
};

// The first step of the next operation on this line, wrapping round. It may read the whole trace.
std::optional<Step> nextStepOnLine(const EventReader& events, SourceId source, std::uint32_t line,
                                   Step after, bool library);

}  // namespace moonscope::window
