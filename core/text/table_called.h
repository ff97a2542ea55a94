// The one answer to "which table is NAME", for the commands and for search.
#pragma once

#include <optional>
#include <stop_token>
#include <string_view>

#include "core/trace/trace.h"

namespace moonscope {

// A name that tableName gives, and table#7, mean the same table at every step. Any other variable,
// or an entry without its number, means the table that it held last up to `step`.
std::optional<TableId> tableCalled(const Trace& trace, std::string_view name, Step step,
                                   const std::stop_token& stop = {});

}  // namespace moonscope
