#include "core/text/table_called.h"

#include "core/base/parse_number.h"
#include "core/base/stopping.h"
#include "core/text/literal.h"

namespace moonscope {
namespace {

std::optional<TableId> tableNumbered(const Trace& trace, std::string_view name) {
  const std::size_t mark = name.rfind('#');
  if (mark == std::string_view::npos) return std::nullopt;
  const auto number = parseNumber<std::uint32_t>(name.substr(mark + 1));
  if (!number) return std::nullopt;
  const TableId table{*number};
  const std::string_view stem = name.substr(0, mark);
  const bool known = trace.table(table).created != Step{} || trace.table(table).name;
  const bool fits = stem == "table" || stem == stemOfName(trace, table);
  return known && fits ? std::optional{table} : std::nullopt;
}

std::optional<TableId> latestWithStem(const Trace& trace, std::string_view name, Step step,
                                      const std::stop_token& stop) {
  const std::vector<TableId>& tables = trace.scriptTables;
  for (auto table = tables.rbegin(); table != tables.rend() && !isStopped(stop); ++table) {
    if (trace.table(*table).created <= step && name == stemOfName(trace, *table)) return *table;
  }
  return std::nullopt;
}

}  // namespace

std::optional<TableId> tableCalled(const Trace& trace, std::string_view name, Step step,
                                   const std::stop_token& stop) {
  if (const auto numbered = tableNumbered(trace, name)) return numbered;
  if (name.find_first_of(".[") != std::string_view::npos) {
    if (const auto held = latestWithStem(trace, name, step, stop)) return held;
  }
  if (const auto held = trace.findTable(name, step)) return held;
  return name == "metatable" ? latestWithStem(trace, name, step, stop) : std::nullopt;
}

}  // namespace moonscope
