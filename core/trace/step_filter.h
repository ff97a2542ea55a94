// Which steps a view shows. EventReader finds them.
#pragma once

#include "core/trace/trace.h"

namespace moonscope {

enum class LibraryTables : std::uint8_t { Hidden, Shown };

// By default, the steps on the script's own tables. Another topic shows its own events, and the
// graph of objects also the clearing of weak entries.
struct StepFilter {
  // Whether Tables shows the steps on this table.
  bool admits(const Trace& trace, TableId table) const {
    if (only) return table == only;
    return table && (library == LibraryTables::Shown || !trace.table(table).library);
  }

  Topic topic = Topic::Tables;
  TableId only{};  // this table alone, whoever made it
  LibraryTables library = LibraryTables::Hidden;
};

}  // namespace moonscope
