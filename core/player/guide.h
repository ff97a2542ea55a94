// The way through a lesson: its question, its stops, its answer and what to try, each over the
// picture that it speaks of.
#pragma once

#include "core/explain/lessons/route.h"
#include "core/player/playback.h"

namespace moonscope {

class Guide {
 public:
  enum class Page : std::uint8_t { Between, Question, Stop, Answer, Task };

  Route route;

  // One that was turned to lasts until the playback moves.
  Page page(const Playback& playback) const;
  // How many stops lie at or before the step.
  std::size_t stopsPassed(const Playback& playback) const;

  void turn(Playback& playback, Direction direction);
  void turnTo(Playback& playback, Page wanted);

 private:
  Page turnedTo_ = Page::Between;
  std::optional<std::uint64_t> turnedAt_;
};

}  // namespace moonscope
