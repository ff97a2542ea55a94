// What the mouse learns from a slot or node: how its content came to be there.
#pragma once

#include <string>
#include <vector>

#include "core/text/text.h"
#include "core/trace/replay.h"

namespace moonscope {

struct Story {
  std::string title;               // Node 5: t[121] = true
  std::vector<std::string> lines;  // a sentence each
  Step step;                       // where a click jumps to; 0 if nothing ever happened here
  TableId link;                    // the table that is its value, if any
};

// At the replay's step. The table must exist there and have this place. Steps are numbered as in
// the view that `library` makes.
Story storyOf(const Replay& replay, TableId table, Place place, const Text& text,
              LibraryTables library = LibraryTables::Hidden);

}  // namespace moonscope
