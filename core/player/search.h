// Finding a key or a table by what the user types.
#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "core/trace/replay.h"

namespace moonscope {

struct Match {
  TableId table;
  std::optional<Place> place;  // none when the table itself matches
  std::string label;           // t[104] = "new", or the table's name

  bool operator==(const Match&) const = default;
};

// The tables at one step. It is cheap to make, and outlasts the replay.
struct SearchScope {
  SearchScope(const Replay& replay, TableId shownTable);

  SharedTrace trace;
  World world;
  Step step;
  TableId shown;
};

// Understands 104, 1.5, true, "name", name, t[104], t.name and table#7. Unless a table is named,
// keys are sought in the shown table and then in all others. Exact matches come first, then names
// and string keys that contain the text. It may read every node of every table.
std::vector<Match> search(const SearchScope& scope, std::string_view typed, std::size_t most = 20,
                          const std::stop_token& stop = {});

}  // namespace moonscope
