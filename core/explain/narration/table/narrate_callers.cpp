// The first words of an operation that the script did not spell out.
#include "core/explain/narration/narrator.h"
#include "core/text/literal.h"

namespace moonscope {
namespace {

struct Purpose {
  std::string_view function;
  OperationKind kind;
  std::string_view key;
};

constexpr auto purposes = std::to_array<Purpose>({
    {"table.insert", OperationKind::Get, "narration.caller.insert_reads"},
    {"table.insert", OperationKind::Set, "narration.caller.stores"},
    {"table.remove", OperationKind::Get, "narration.caller.remove_reads"},
    {"table.sort", OperationKind::Get, "narration.caller.sort_reads"},
    {"table.sort", OperationKind::Set, "narration.caller.sort_stores"},
    {"ipairs", OperationKind::Get, "narration.caller.ipairs"},
    {"rawget", OperationKind::Get, "narration.caller.raw"},
    {"rawset", OperationKind::Set, "narration.caller.raw"},
    {"rawlen", OperationKind::Length, "narration.caller.raw"},
});

// An item is read from the next index just before it is shifted, and may be a hole.
bool shiftsItem(const Narrator& narrator) {
  const OperationSpan& store = narrator.operation();
  if (!store.value.isNil()) return true;
  const Operation& before = narrator.events().at(store.first.previous()).operation;
  return before.kind == OperationKind::Get &&
         before.key == Value{Kind::Integer, store.key.bits() + 1};
}

std::string_view purposeOf(const Narrator& narrator) {
  const Operation& operation = narrator.operation();
  for (const Purpose& purpose : purposes) {
    if (purpose.kind == operation.kind && purpose.function == narrator.function()) {
      return purpose.key;
    }
  }
  switch (operation.kind) {
    case OperationKind::Length:
      return "narration.caller.length";
    case OperationKind::Get:
      return "narration.caller.reads";
    case OperationKind::Set:
      if (narrator.packsVarargs()) {
        return operation.key.is(Kind::String) ? "narration.caller.vararg_count"
                                              : "narration.caller.vararg";
      }
      if (narrator.function() != "table.remove") return "narration.caller.stores";
      return shiftsItem(narrator) ? "narration.caller.remove_shifts"
                                  : "narration.caller.remove_clears";
    default:
      return {};
  }
}

}  // namespace

void introduce(Narrator& narrator) {
  if (narrator.operation().chained) {
    narrator.say(narrator.within(OperationKind::Set) ? "narration.caller.newindex"
                                                     : "narration.caller.index");
    return;
  }
  if (narrator.function().empty()) return;
  narrator.know({{"function", displayable(narrator.function())},
                 {"target", narrator.entry(narrator.operation().key)}});
  if (const std::string_view purpose = purposeOf(narrator); !purpose.empty()) narrator.say(purpose);
}

}  // namespace moonscope
