#include "core/trace/table_names.h"

#include <algorithm>
#include <tuple>

#include "core/trace/trace.h"

namespace moonscope {
namespace {

bool hasOwnVariable(const TableInfo& info) { return info.name && info.scope != Scope::Parameter; }

// Where luaL_newmetatable keeps its tables.
bool isInRegistry(const Trace& trace, const TableInfo& info) {
  const TableInfo& holder = trace.table(info.holder);
  return info.holderKey.is(Kind::String) && holder.scope == Scope::Library &&
         trace.strings[holder.name] == "registry";
}

// A table as the key could lead back here.
bool hasEntry(const Trace& trace, const TableInfo& info) {
  return info.holder && !info.holderKey.is(Kind::Table) &&
         (!trace.table(info.holder).library || isInRegistry(trace, info));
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
  nameMetatables(trace);
  nameFunctions(trace);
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

void TableNames::nameByVariables(const Trace& trace) {
  const Holdings holdings = holdingsOf(trace);
  for (const Binding& binding : trace.bindings) {
    const TableInfo& info = trace.table(binding.table);
    Naming& naming = namings_.edit(binding.table.value);
    if (naming.by != NamedBy::Number || info.scope == Scope::Library) continue;
    const Holding& holding = holdings.at(info.name.value);
    if (info.scope == Scope::Parameter && holding.isVariable) continue;
    naming = {NamedBy::Variable, holding.only != binding.table};
    if (!naming.shared) bareVariables_.emplace(trace.strings[info.name]);
  }
  nameLibraries(trace, holdings);
}

// A library's table is announced only if it is seen, so it yields to the script's names.
void TableNames::nameLibraries(const Trace& trace, const Holdings& holdings) {
  for (const Binding& binding : trace.bindings) {
    const TableInfo& info = trace.table(binding.table);
    if (info.scope != Scope::Library) continue;
    const auto holding = holdings.find(info.name.value);
    const bool reused = holding != holdings.end() && holding->second.only != binding.table;
    namings_.edit(binding.table.value) = {NamedBy::Variable,
                                          reused || shadow(trace.strings[info.name])};
  }
}

TableNames::Holdings TableNames::holdingsOf(const Trace& trace) {
  Holdings holdings;
  for (const Binding& binding : trace.bindings) {
    if (binding.scope == Scope::Library) continue;
    const Holding own{binding.table, binding.isOfVariable()};
    Holding& holding = holdings.try_emplace(binding.name.value, own).first->second;
    if (own.isVariable && !holding.isVariable) holding = own;
    if (own.isVariable == holding.isVariable && holding.only != own.only) holding.only = {};
  }
  return holdings;
}

void TableNames::nameMetatables(const Trace& trace) {
  const auto qualifies = [&](TableId table) {
    return trace.table(table).isMetatable && (*this)[table].by == NamedBy::Number;
  };
  const bool shared = std::ranges::count_if(trace.scriptTables, qualifies) > 1 ||
                      std::ranges::any_of(trace.bindings, [&](const Binding& binding) {
                        return trace.strings[binding.name] == "metatable";
                      });
  for (const TableId table : trace.scriptTables) {
    if (qualifies(table)) namings_.edit(table.value) = {NamedBy::Metatable, shared};
  }
}

// Whether it is the one __index table of a type that C has registered.
bool TableNames::holdsMethods(const Trace& trace, TableId table) const {
  const auto isSoleEntry = [&](TableId each) {
    return (*this)[each].by == NamedBy::Entry && !(*this)[each].shared;
  };
  const TableInfo& info = trace.table(table);
  return isSoleEntry(table) && info.holderKey.is(Kind::String) &&
         trace.strings[info.holderKey.asString()] == "__index" && isSoleEntry(info.holder) &&
         isInRegistry(trace, trace.table(info.holder));
}

// A C function among the keys on its path could be the one to be named.
bool TableNames::canLendName(const Trace& trace, TableId table) const {
  for (; (*this)[table].by == NamedBy::Entry; table = trace.table(table).holder) {
    if (trace.table(table).holderKey.is(Kind::CFunction)) return false;
  }
  return (*this)[table].by != NamedBy::Number;
}

void TableNames::nameFunctions(const Trace& trace) {
  if (trace.functionFields.empty()) return;
  std::map<std::pair<TableId, StringId>, std::size_t> usersOfField;
  std::map<StringId, std::size_t> usersOfKey;
  for (const auto& [function, field] : trace.functionFields) {
    ++usersOfField[{field.holder, field.key}];
    ++usersOfKey[field.key];
  }
  for (const TableId table : trace.scriptTables) {
    const TableInfo& info = trace.table(table);
    if ((*this)[table].by != NamedBy::Entry || !info.holderKey.is(Kind::String)) continue;
    const auto field = usersOfField.find({info.holder, info.holderKey.asString()});
    if (field != usersOfField.end()) ++field->second;
  }
  for (const auto& [function, field] : trace.functionFields) {
    const std::string_view key = trace.strings[field.key];
    if (key.starts_with("__") && usersOfKey.at(field.key) == 1 && !shadow(key)) {
      functions_[function] = FunctionNamedBy::Key;
    } else if (usersOfField.at({field.holder, field.key}) == 1 &&
               canLendName(trace, field.holder)) {
      functions_[function] =
          holdsMethods(trace, field.holder) ? FunctionNamedBy::Method : FunctionNamedBy::Entry;
    }
  }
}

}  // namespace moonscope
