#include "core/trace/trace.h"

#include <algorithm>

namespace moonscope {

const TableInfo& Trace::table(TableId id) const {
  static const TableInfo unknown;
  static const TableInfo nothing{.library = true};
  if (!id) return nothing;
  return id.value < tableInfos.size() ? tableInfos[id.value] : unknown;
}

std::optional<TableId> Trace::findTable(std::string_view variable, Step step) const {
  const bool isVariable = std::ranges::any_of(bindings, [&](const Binding& binding) {
    return binding.isOfVariable() && strings[binding.name] == variable;
  });
  const auto isMeant = [&](const Binding& binding) {
    return strings[binding.name] == variable && !(isVariable && binding.scope == Scope::Parameter);
  };
  const Binding* best = nullptr;
  for (const Binding& binding : bindings) {
    if (binding.step > step) break;
    if (binding.scope == Scope::Library || !isMeant(binding)) continue;
    if (best == nullptr || binding.scope <= best->scope) best = &binding;
  }
  if (best != nullptr) return best->table;

  std::optional<TableId> library;
  for (const Binding& binding : bindings) {
    if (!isMeant(binding)) continue;
    // A constructor fills its table before the variable receives it.
    const Step created = table(binding.table).created;
    if (binding.scope == Scope::Library) {
      if (binding.step <= step) library = binding.table;
    } else if (created != Step{} && created <= step) {
      return binding.table;
    }
  }
  return library;
}

}  // namespace moonscope
