// The sizes of a card's parts, in ems of its text.
#pragma once

#include "app/scene/objects/diagram.h"
#include "app/scene/shapes.h"

namespace moonscope::scene::objects {

namespace ems {
inline constexpr float title = 1.7F;
inline constexpr float row = 1.36F;
inline constexpr float foot = 0.2F;     // under the last row, and over a root's first
inline constexpr float padding = 0.6F;  // left and right of the text
inline constexpr float wordGap = 0.6F;
inline constexpr float dot = 0.46F;
inline constexpr float radius = 0.42F;
inline constexpr float arrowHead = 0.58F;
inline constexpr float leastGap = 0.75F;  // between two cards of a column
inline constexpr float leastGutter = 2.3F;
inline constexpr float loopRoom = 2;  // beyond the last column
inline constexpr float fence = 0.3F;  // around the unreachable
inline constexpr float fenceLabel = 1.25F;
inline constexpr float smallText = 0.84F;
}  // namespace ems

inline float rowTop(const ObjectCard& card, std::size_t row) {
  return (card.isRoot ? ems::foot : ems::title) + ems::row * convert<float>(row);
}
inline float rowMiddle(const ObjectCard& card, std::size_t row) {
  return rowTop(card, row) + ems::row / 2;
}
inline float heightOf(const ObjectCard& card) {
  return rowTop(card, card.rows.size()) + (card.rows.empty() ? 0 : ems::foot);
}

// For what goes by its type, where that has no room.
inline std::string abbreviated(std::string name) {
  if (name == "function" || name.starts_with("function#")) return name.replace(0, 8, "fn");
  return name.starts_with("userdata#") ? name.replace(0, 8, "udata") : name;
}

// The end of a path tells more than its start, which the arrows show.
inline std::string briefTitleOf(const ObjectCard& card) {
  const std::size_t last = card.title.find_last_of(".[");
  const bool isPath = last != std::string::npos && card.title.find('"') == std::string::npos;
  return isPath ? card.title.substr(last) : abbreviated(card.title);
}

// Code has the full size, and words are smaller.
constexpr bool isCode(const Row& row) {
  return row.kind == RowKind::Named || row.kind == RowKind::Cleared;
}

// The row of the variable that an open upvalue's row points at, if the thread's card has it.
inline std::optional<std::size_t> rowOfCell(const ObjectCard& thread, const Row& open) {
  const auto found = std::ranges::find(thread.rows, open.cell, &Row::cell);
  if (found == thread.rows.end()) return std::nullopt;
  return convert<std::size_t>(found - thread.rows.begin());
}

}  // namespace moonscope::scene::objects
