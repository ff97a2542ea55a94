// Stepping and playing through one trace, or through two together.
#pragma once

#include <functional>
#include <span>

#include "core/explain/compare/comparison.h"
#include "core/player/cursor.h"

namespace moonscope {

class Playback {
 public:
  static constexpr std::array speeds{0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 32.0, 256.0};

  // Paused at the first step. With two traces this reads both, so keep it off the drawing thread.
  Playback(const std::vector<SharedTrace>& traces, Topic topic, const std::stop_token& stop);

  std::vector<Cursor>& sides() { return sides_; }
  const std::vector<Cursor>& sides() const { return sides_; }
  Cursor& lead() { return sides_.front(); }
  const Cursor& lead() const { return sides_.front(); }
  const Comparison* comparison() const { return comparison_ ? &*comparison_ : nullptr; }
  Step step() const { return lead().step(); }
  bool atStart() const { return !ended_ && !beyond(step(), Direction::Backward); }
  bool atLastEvent() const { return !neighbour(Direction::Forward); }
  // After the last event comes a step that says how the run ended. `step` stays the same there.
  bool atEnd() const { return ended_ || (step() == Step{} && atLastEvent()); }
  // The counter that people see: from 1, without gaps, and with the ending as the last.
  std::uint32_t positionOf(Step step) const { return lead().events().countShown(filter(), step); }
  std::uint32_t position() const { return atEnd() ? length() : positionOf(step()); }
  std::uint32_t length() const { return positionOf(lead().trace().lastStep()) + 1; }
  std::span<const Step> marks(Mark mark) const;
  // The nearest step beyond `from` that is not passed over.
  std::optional<Step> beyond(Step from, Direction direction) const;

  // Only this topic's steps are stopped at. The traces must have been recorded with it.
  Topic topic() const { return lead().topic; }
  void setTopic(Topic topic);
  StepFilter filter() const { return {.topic = topic(), .library = library}; }

  // Changes with every move, even one that ends where it began.
  std::uint64_t moves() const { return moves_; }

  // All of these pause.
  void step(Direction direction);
  void stepOver(Direction direction);
  void toEnd(Direction direction);
  bool jump(Mark mark, Direction direction);  // false if there is none
  // To the nearest step that is not passed over.
  void seek(Step target, Motion motion = Motion::None);
  void seekPosition(std::uint32_t wanted);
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
  LibraryTables library = LibraryTables::Hidden;
  std::vector<Step> pauses;  // playing stops on these
  // Asked before each move. It may name an earlier step, where the move then ends, paused.
  std::function<std::optional<Step>(Step from, Step to)> gate;

 private:
  bool matchesOperations() const { return comparison_ && topic() == Topic::Tables; }
  void stepOverLine(Direction direction);
  std::optional<Steps> neighbour(Direction direction) const;
  bool passedOver(Step step) const;
  Steps aligned(Step step) const;
  bool travel(Steps to, Motion motion);  // false if the gate held it
  void goOn();
  void playOneStep();

  std::vector<Cursor> sides_;
  std::optional<Comparison> comparison_;
  std::optional<std::array<std::vector<Step>, allMarks.size()>> scriptMarks_;
  std::uint64_t moves_ = 0;
  bool ended_ = false;
  bool playing_ = false;
  double shownFor_ = 0;  // in seconds at speed 1
  std::optional<Step> sweepEnd_;
  double sweepRate_ = 0;
  mutable std::pair<Step, Step> knownResize_;  // its first and last steps
};

}  // namespace moonscope
