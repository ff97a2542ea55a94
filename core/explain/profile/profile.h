// Where a run's table work went, and what to do about it. docs/profile.md defines each figure.
#pragma once

#include <array>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/text.h"
#include "core/trace/trace.h"

namespace moonscope {

struct ProfileRow {
  SourceId source;
  std::uint32_t line = 0;
  std::string name;  // by creating line: the first table made there
  Costs costs;       // longestWalk is the column "longest chain"
  // Of the tables made on this line that last to the end of the run.
  std::uint64_t bytesHeld = 0;
  std::uint64_t bytesEmpty = 0;
  Step step;  // by line: its last rehash, or else its first step; by creating line: the first
};

struct Figure {
  std::string_view name;  // in JSON
  std::uint64_t amount = 0;
};

// The columns of the profile, in order.
std::array<Figure, 9> figuresOf(const ProfileRow& row);

enum class FindingKind : std::uint8_t {
  GrownRecords,
  Churn,
  LongChain,
  EmptiedTable,
  ListInHash,
  LengthWithHoles,
  NilStores,
};
constexpr auto namesOf(FindingKind /*tag*/) {
  return std::to_array<std::string_view>({"grown_records", "churn", "long_chain", "emptied_table",
                                          "list_in_hash", "length_with_holes", "nil_stores"});
}

struct Finding {
  FindingKind kind = FindingKind::GrownRecords;
  SourceId source;
  std::uint32_t line = 0;
  TableId table;
  Step step;                // where to see it happen
  std::uint64_t count = 0;  // the figure that the remedy lowers
  std::string title;
  std::string evidence;
  std::string remedy;
};

struct Profile {
  ProfileRow total;                   // it has no line
  std::vector<ProfileRow> byLine;     // the line that did the work; costliest first
  std::vector<ProfileRow> byCreator;  // the line that made the table; costliest first
  // At the end of the run: element n counts the main positions that n live keys share.
  std::vector<std::uint64_t> chainLengths;
  std::vector<Finding> findings;
};

// Work on library tables such as _G counts by line and in the total, but has no creating line.
// Takes milliseconds, whatever the number of events. Once stop is requested, it and historyOf
// return promptly with an incomplete result.
Profile profileOf(const SharedTrace& trace, const Text& text, const std::stop_token& stop = {});

// One number to rank or shade rows by.
std::uint64_t heatOf(const Costs& costs);

struct Sample {
  Step step;
  std::uint64_t arraySize = 0;
  std::uint64_t nodeCount = 0;
  std::uint64_t liveKeys = 0;
  std::uint64_t bytes = 0;
};

// For plots: one table over its life or, given no table, all the script's tables together.
// Evenly spaced, at most `most` + 1 samples. This replays the run (about 10 ms for a million
// events), so call it once, and off the drawing thread for a long run.
std::vector<Sample> historyOf(const Trace& trace, TableId table = {}, std::uint32_t most = 400,
                              const std::stop_token& stop = {});

}  // namespace moonscope
