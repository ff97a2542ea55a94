// One question of a homework: a script with blanks, what to ask about it, and what its run must
// have. docs/exercises.md has the format.
#pragma once

#include <map>

#include "core/text/written.h"
#include "core/trace/trace.h"

namespace moonscope::homework {

enum class Ask : std::uint8_t { Node, Homes, Places, Sizes, Length, Order, Freed, Script };
constexpr auto namesOf(Ask /*tag*/) {
  return std::to_array<std::string_view>(
      {"node", "main_positions", "places", "sizes", "length", "order", "freed", "script"});
}

enum class Measure : std::uint8_t {
  Collisions,
  Relocations,
  Rehashes,
  Slots,
  Nodes,
  Keys,
  Borders,
  Freed,
  MovedKey,
};
constexpr auto namesOf(Measure /*tag*/) {
  return std::to_array<std::string_view>({"collisions", "relocations", "rehashes", "slots", "nodes",
                                          "keys", "borders", "freed", "moved_key"});
}

struct Bounds {
  bool has(std::int64_t number) const { return number >= least && number <= most; }

  std::int64_t least = 0;
  std::int64_t most = 0;
};
using Requirements = std::map<Measure, Bounds>;

// Several names that are filled from one range or list, each with another value unless it repeats.
struct Blanks {
  std::vector<std::string> names;
  Bounds range;
  std::vector<std::string> choices;  // if there are none, the range counts
  bool repeats = false;
};
using Fillings = std::map<std::string, std::string, std::less<>>;

struct Exercise {
  Json written;
  std::filesystem::path folder;  // of its modules
  std::string title;
  std::string task;  // of an open task, or before the question; with blanks
  std::string script;
  Ask ask = Ask::Node;
  std::vector<Blanks> blanks;
  Requirements requirements;
  // The question is about one operation, counted from 1, or else about the lines from this one on.
  std::uint32_t operation = 0;
  std::uint32_t fromLine = 0;
  std::optional<std::uint32_t> seed;  // of every variant; by default each has its own
};

// Throws a WrittenFault.
Exercise exerciseFrom(const Json& written, const std::filesystem::path& folder, Language language);

// With each $name that `fillings` has replaced.
std::string filledIn(std::string_view pattern, const Fillings& fillings);
bool mentions(std::string_view pattern, std::string_view name);

// Of an operation that can be asked about.
bool isCounted(const Trace& trace, const Operation& operation);

}  // namespace moonscope::homework
