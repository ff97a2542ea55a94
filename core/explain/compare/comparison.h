// One script on several versions, or several scripts: stepping them together, and where they part.
#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "core/text/text.h"
#include "core/trace/event_reader.h"

namespace moonscope {

// One step for each side, in the order that the traces were given.
using Steps = std::vector<Step>;

struct Difference {
  Steps steps;
  std::string title;               // Line 3: #t gives different results
  std::vector<std::string> sides;  // what each side does there
  std::string why;  // the rules that differ; empty between two scripts, or without evidence
};

struct SideEnding {
  std::string summary;  // how the run ended, and its totals
  // The first few that have a name and last to the end.
  std::vector<std::string> tables;  // t: 4 slots, 8 nodes, 9 keys, 3 rehashes, 312 bytes
};

// Operations on the script's tables are matched in order; one that a side lacks makes that side
// wait. Building reads the traces up to their first visible difference, so for long runs build it
// on the thread that records. After that, use it from one thread at a time.
class Comparison {
 public:
  // Once stop is requested it returns promptly, having matched only the start of the runs.
  explicit Comparison(std::vector<SharedTrace> traces, std::stop_token stop = {});

  std::size_t size() const { return sides_.size(); }
  const Trace& trace(std::size_t side) const { return sides_.at(side).trace(); }
  // "Lua 5.3.6", or the script's name where that tells the sides apart.
  std::string name(std::size_t side) const;

  // Where every side is when this one is at `step`.
  Steps alignedWith(std::size_t side, Step step) const;
  // One step on or back together. From all zeros it gives the first; at either end, nothing.
  std::optional<Steps> advance(const Steps& from, Direction direction) const;

  // The first place where the sides store, size or answer differently.
  std::optional<Difference> firstDifference(const Text& text) const;
  // The first that the script itself can see: a length, a traversal's order, a value or an error.
  // It may be the same place.
  std::optional<Difference> firstVisibleDifference(const Text& text) const;

  SideEnding ending(std::size_t side, const Text& text) const;
  // Whether the sides print the same, in one sentence.
  std::string outputVerdict(const Text& text) const;

 private:
  struct Span {
    Step first;  // 0 where the side has nothing to do
    Step last;   // or else where it waits
  };
  friend class Aligner;
  friend class Differ;

  // A row holds one operation of each side, or of some. An offset counts steps into it.
  struct Cursor {
    std::size_t row = 0;
    std::uint32_t offset = 0;
    bool operator==(const Cursor&) const = default;
    bool operator<(const Cursor& other) const {
      return row != other.row ? row < other.row : offset < other.offset;
    }
  };
  using Row = std::vector<Span>;

  std::size_t rowCount() const { return rows_.size() / size(); }
  const Span& span(std::size_t row, std::size_t side) const { return rows_[row * size() + side]; }
  Cursor endOf(std::size_t row) const;
  std::optional<Cursor> cursorOf(std::size_t side, Step step) const;
  Steps stepsAt(std::optional<Cursor> cursor) const;

  std::vector<SharedTrace> traces_;
  std::vector<EventReader> sides_;
  std::vector<Span> rows_;
  std::optional<Row> firstDifference_;
  std::optional<Row> firstVisible_;
};

}  // namespace moonscope
