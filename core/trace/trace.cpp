#include "core/trace/trace.h"

namespace moonscope {

const TableInfo& Trace::table(TableId id) const {
  static const TableInfo unknown;
  static const TableInfo nothing{.library = true};
  if (!id) return nothing;
  return id.value < tableInfos.size() ? tableInfos[id.value] : unknown;
}

std::optional<TableId> Trace::findTable(std::string_view variable, Step step) const {
  // A library's name is only a global that was set before the script began.
  const auto rank = [](Scope scope) { return std::max(scope, Scope::Global); };
  const Binding* best = nullptr;
  for (const Binding& binding : bindings) {
    if (binding.step > step) break;
    if (strings[binding.name] != variable) continue;
    if (best == nullptr || rank(binding.scope) <= rank(best->scope)) best = &binding;
  }
  if (best != nullptr) return best->table;

  // A constructor fills its table before the variable receives it.
  for (const Binding& binding : bindings) {
    const Step created = table(binding.table).created;
    if (created != Step{} && created <= step && strings[binding.name] == variable) {
      return binding.table;
    }
  }
  return std::nullopt;
}

}  // namespace moonscope
