// The pictures beyond tables. Each event of a topic carries its whole picture, so a still is drawn
// from the latest one; the one before it only says what to mark as changed.
#pragma once

#include "app/scene/board/board.h"

namespace moonscope::scene {

template <class E>
struct Reading {
  const E& now;
  const E* before;  // null for the topic's first event
  Rect area;        // below the header
  const EventReader& events;
  Step step;                        // of `now`
  Showing showing = Showing::Step;  // a question is about the step after it
};

// What the header says after the topic's name, and at its right end.
struct Caption {
  std::string note;
  std::string statement;
  std::string briefNote;  // stands in for a note that has no room
};

Caption drawTopic(Canvas& canvas, const Reading<event::Bytes>& reading);
Caption drawTopic(Canvas& canvas, const Reading<event::Strings>& reading);
Caption drawTopic(Canvas& canvas, const Reading<event::Stack>& reading);

// The picture of the topic's latest event up to `step`.
Still composeTopic(const EventReader& events, Topic topic, Step step, const View& view,
                   const Style& style, Showing showing = Showing::Step);

// Of `count` things with room for `shown`, the first of the page that holds `subject`.
constexpr std::size_t pageStart(std::size_t subject, std::size_t shown, std::size_t count) {
  return shown == 0 || shown >= count ? 0 : std::min(subject / shown * shown, count - shown);
}

// A name that an event holds as a string value; empty for nil.
std::string nameIn(const Canvas& canvas, Value name);

// The entry "<prefix>.<the value's name in the trace format>".
template <class Enum>
const std::string& wordFor(const Canvas& canvas, std::string_view prefix, Enum value) {
  return canvas.text[fmt::format("scene.{}.{}", prefix, nameOf(value))];
}

// An arrow that leaves and arrives level, for the gap between two columns.
void drawSwoop(Canvas& canvas, SpriteId id, Point from, Point to, Color color);

}  // namespace moonscope::scene
