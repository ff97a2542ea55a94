// A place in the outline of one of Lua's algorithms. An outline's text is one entry of
// outline.json: its title, then a line for each member of its enum, indented two spaces a level.
#pragma once

#include "core/explain/narration/narration.h"
#include "core/explain/narration/situation.h"
#include "core/lua/release.h"

namespace moonscope {

template <class... Line>
constexpr std::uint32_t lineSet(Line... lines) {
  return (0U | ... | (1U << ordinal(lines)));
}
constexpr std::uint32_t allBefore(auto line) { return lineSet(line) - 1; }

// Lines before the current one are done and later ones ahead, unless a set says otherwise.
struct Spot {
  std::string_view outline;
  CName function;
  std::size_t current = 0;
  std::uint32_t skipped = 0;
  std::uint32_t hidden = 0;  // not part of this version's algorithm
};

// For an event on a table.
Spot tableSpotOf(const Situation& situation);

Outline outlineAt(const Spot& spot, const Text& text);

}  // namespace moonscope
