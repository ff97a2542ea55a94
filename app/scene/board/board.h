// The board under the table: its chains beside a card with the step's working, or one wide
// picture for a census or a length search.
#pragma once

#include "app/scene/table/pane.h"

namespace moonscope::scene {

inline constexpr float boardHeadingHeight = 30;
inline constexpr float noticeHeight = 120;

// Both are shares of the room that a row has for bars.
struct Bar {
  float length = 0;
  float filled = 0;
  Color color;
};

// Where not all rows fit, the least needed go first.
enum class Need : std::uint8_t { Least, Less, Most };

struct CardRow {
  std::string label;
  std::string value;
  std::string remark;
  std::optional<Color> color;      // the value's
  std::vector<Bar> bars;           // one above the other, before the value
  std::optional<StringId> hashed;  // in place of a value: its bytes, as its hash reads them
  std::vector<std::string> list;   // or these, on two rows if need be; the first may be left out
  Need need = Need::Most;
  std::string noteInstead;  // the card's note, if the row is left out
};

struct Card {
  std::string title;
  std::string note;
  std::vector<CardRow> rows;  // four at most
};

Card hashingCard(const Canvas& canvas, const Pane& pane, const event::MainPosition& position);
Card cardFor(const Canvas& canvas, const Pane& pane);
void drawCard(Canvas& canvas, Card card, const Rect& area);

void drawChains(Canvas& canvas, const Pane& pane, const Rect& area);
void drawCensus(Canvas& canvas, const Pane& pane, const Rect& area);
void drawLengthSearch(Canvas& canvas, const Pane& pane, const Rect& area);

// Under an object's frame: its metatable, with the field that Lua has asked for. `state` may be
// null. If the handler has taken over, an arrow leads to its frame.
struct MetatableSpot {
  Rect objectFrame;
  std::optional<Rect> handlerFrame;
  Rect board;
  bool isCurrent = false;
  bool isRepeated = false;  // an earlier object has this very metatable
};
void drawMetatable(Canvas& canvas, const Hop& hop, const TableState* state,
                   const MetatableSpot& spot);

// A size before and after, with a bar for each.
CardRow changeRow(const Canvas& canvas, std::string_view labelKey, std::uint64_t from,
                  std::uint64_t to);
// A byte as its character, or else in hexadecimal.
std::string byteText(char byte);

void drawNotice(Canvas& canvas, SpriteId id, const Rect& rect, const std::string& words);
void drawRule(Canvas& canvas, const Rect& board);
// Returns the area below the heading.
Rect boardHeading(Canvas& canvas, SpriteId id, const Rect& area, std::string title,
                  std::string note);

}  // namespace moonscope::scene
