#include "core/record/worker/variables.h"

#include "core/record/process/channel.h"

namespace moonscope::worker {

Variable& Variables::named(StringId name, Scope scope) {
  const std::uint64_t key = (std::uint64_t{name.value} << 8U) | ordinal(scope);
  return variables_.try_emplace(key, Variable{name, scope, {}}).first->second;
}

void Variables::bind(Variable& variable, TableId table) {
  if (variable.holds == table) return;
  if (table.value >= named_.size()) named_.resize(2 * table.value);
  // Every call would rebind its parameters, so they only name what has no name yet.
  if (variable.scope == Scope::Parameter && named_[table.value]) return;
  named_[table.value] = true;
  variable.holds = table;
  channel.note(protocol::Note::Binding,
               Binding{channel.step(), table, variable.name, variable.scope});
}

}  // namespace moonscope::worker
