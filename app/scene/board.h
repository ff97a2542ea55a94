// The board under the table: its chains beside a card with the step's working, or one wide
// picture for a census or a length search.
#pragma once

#include "app/scene/pane.h"

namespace moonscope::scene {

inline constexpr float boardHeadingHeight = 30;

// Both are shares of the room that a row has for bars.
struct Bar {
  float length = 0;
  float filled = 0;
  Color color;
};

struct CardRow {
  std::string label;
  std::string value;
  std::string remark;
  std::optional<Color> color;  // the value's
  std::vector<Bar> bars;       // one above the other, before the value
  std::optional<StringId>
      hashed;  // in place of a value: this string's bytes, as its hash reads them
};

struct Card {
  std::string title;
  std::string note;
  std::vector<CardRow> rows;  // four at most
};

Card hashingCard(const Canvas& canvas, const Pane& pane, const event::MainPosition& position);
Card cardFor(const Canvas& canvas, const Pane& pane);
void drawCard(Canvas& canvas, const Card& card, const Rect& area);

void drawChains(Canvas& canvas, const Pane& pane, const Rect& area);
void drawCensus(Canvas& canvas, const Pane& pane, const Rect& area);
void drawLengthSearch(Canvas& canvas, const Pane& pane, const Rect& area);

// Returns the area below the heading.
Rect boardHeading(Canvas& canvas, SpriteId id, const Rect& area, std::string title,
                  std::string note);
// What this release calls its remembered length.
std::string hintName(const Canvas& canvas);

}  // namespace moonscope::scene
