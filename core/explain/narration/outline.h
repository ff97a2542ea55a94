// A place in the outline of one of Lua's algorithms. An outline's text is one entry of
// outline.json: its title, then a line for each member of its enum, indented two spaces a level.
#pragma once

#include "core/explain/narration/narration.h"
#include "core/explain/narration/situation.h"

namespace moonscope {

// A C function's name in each version.
using CName = std::array<std::string_view, allVersions.size()>;
constexpr CName always(std::string_view name) { return {name, name, name, name, name}; }
constexpr CName until(LuaVersion last, std::string_view earlier, std::string_view later) {
  CName names;
  for (const LuaVersion version : allVersions) {
    names.at(ordinal(version)) = version <= last ? earlier : later;
  }
  return names;
}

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

Outline outlineAt(const Spot& spot, LuaVersion version, const Text& text);

}  // namespace moonscope
