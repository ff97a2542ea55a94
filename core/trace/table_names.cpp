#include "core/trace/table_names.h"

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "core/trace/trace.h"

namespace moonscope {
namespace {

bool hasOwnVariable(const TableInfo& info) { return info.name && info.scope != Scope::Parameter; }

// A table as the key could lead back here.
bool hasEntry(const Trace& trace, const TableInfo& info) {
  return info.holder && !info.holderKey.is(Kind::Table) && !trace.table(info.holder).library;
}

// An entry's name begins with its holder's, so the holders must soon reach one that needs none.
bool goesByEntry(const Trace& trace, TableId table) {
  constexpr int longestPath = 3;
  for (int depth = 0; depth <= longestPath; ++depth) {
    const TableInfo& info = trace.table(table);
    if (hasOwnVariable(info) || !hasEntry(trace, info)) return depth > 0;
    table = info.holder;
  }
  return false;
}

}  // namespace

TableNames::TableNames(const Trace& trace) : namings_(trace.tableInfos.size()) {
  nameByEntries(trace);
  nameByVariables(trace);
}

bool TableNames::shadow(std::string_view libraryName) const {
  return bareVariables_.contains(libraryName.substr(0, libraryName.find('.')));
}

void TableNames::nameByEntries(const Trace& trace) {
  using Entry = std::tuple<TableId, Kind, std::uint64_t>;
  std::vector<std::pair<Entry, TableId>> held;
  for (const TableId table : trace.scriptTables) {
    const TableInfo& info = trace.table(table);
    if (!goesByEntry(trace, table)) continue;
    held.push_back({{info.holder, info.holderKey.kind(), info.holderKey.bits()}, table});
  }
  std::sort(held.begin(), held.end());
  for (std::size_t at = 0; at < held.size(); ++at) {
    const bool shared = (at > 0 && held[at - 1].first == held[at].first) ||
                        (at + 1 < held.size() && held[at + 1].first == held[at].first);
    namings_.edit(held[at].second.value) = {NamedBy::Entry, shared};
  }
}

// A library's table is announced only if it is seen, so it yields to the script's names.
void TableNames::nameByVariables(const Trace& trace) {
  std::unordered_map<std::uint32_t, TableId> onlyTables;  // by name; none if it held several
  for (const Binding& binding : trace.bindings) {
    if (binding.scope == Scope::Library) continue;
    TableId& only = onlyTables.try_emplace(binding.name.value, binding.table).first->second;
    if (only != binding.table) only = {};
  }
  for (const Binding& binding : trace.bindings) {
    const TableInfo& info = trace.table(binding.table);
    Naming& naming = namings_.edit(binding.table.value);
    if (naming.by != NamedBy::Number || info.scope == Scope::Library) continue;
    naming = {NamedBy::Variable, onlyTables.at(info.name.value) != binding.table};
    if (!naming.shared) bareVariables_.emplace(trace.strings[info.name]);
  }
  for (const Binding& binding : trace.bindings) {
    const TableInfo& info = trace.table(binding.table);
    if (info.scope != Scope::Library) continue;
    const auto only = onlyTables.find(info.name.value);
    const bool reused = only != onlyTables.end() && only->second != binding.table;
    namings_.edit(binding.table.value) = {NamedBy::Variable,
                                          reused || shadow(trace.strings[info.name])};
  }
}

}  // namespace moonscope
