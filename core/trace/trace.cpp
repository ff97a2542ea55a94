#include "core/trace/trace.h"

namespace moonscope {

const TableInfo& Trace::table(TableId id) const {
  static const TableInfo unknown;
  static const TableInfo nothing{.library = true};
  if (!id) return nothing;
  return id.value < tableInfos.size() ? tableInfos[id.value] : unknown;
}

std::optional<TableId> Trace::findTable(std::string_view variable, Step step) const {
  const Binding* best = nullptr;
  for (const Binding& binding : bindings) {
    if (binding.step > step) break;
    if (binding.scope == Scope::Library || strings[binding.name] != variable) continue;
    if (best == nullptr || binding.scope <= best->scope) best = &binding;
  }
  if (best != nullptr) return best->table;

  std::optional<TableId> library;
  for (const Binding& binding : bindings) {
    if (strings[binding.name] != variable) continue;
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
