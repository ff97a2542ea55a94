// Which variables hold which tables, so that tables can go by their names.
#pragma once

#include <unordered_map>

#include "core/record/worker/identities.h"
#include "core/trace/run_info.h"

namespace moonscope::worker {

// All the variables of one name and scope.
struct Variable {
  StringId name;
  Scope scope = Scope::Local;
  TableId holds;
};

class Variables {
 public:
  explicit Variables(Identities& identities) : identities_(identities) {}

  void setGlobals(Address table) { globals_ = table; }
  Address globals() const { return globals_; }

  // The reference stays valid.
  Variable& named(StringId name, Scope scope);

  void noteHolding(Variable& variable, Address table) {
    bind(variable, identities_.tableAt(table));
  }
  void noteStore(Address table, Value key, Value value) {
    if (table == globals_ && key.is(Kind::String) && value.is(Kind::Table)) {
      bind(named(key.asString(), Scope::Global), value.asTable());
    }
  }

 private:
  void bind(Variable& variable, TableId table);

  Identities& identities_;
  Address globals_ = 0;
  std::unordered_map<std::uint64_t, Variable> variables_;
  std::vector<bool> named_;
};

}  // namespace moonscope::worker
