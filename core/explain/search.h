// Finding a key or a table by what the user types.
#pragma once

#include <optional>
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

// Understands 104, 1.5, true, "name", name, t[104], t.name and table#7. Keys are sought in `shown`
// unless a table is named. Exact matches come first, then names and string keys that contain the
// text. Only what exists at the replay's step is found. It may read every node of one table, so
// call it when the text changes and not every frame.
std::vector<Match> search(const Replay& replay, TableId shown, std::string_view typed,
                          std::size_t most = 20);

}  // namespace moonscope
