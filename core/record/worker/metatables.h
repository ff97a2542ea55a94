// Lua's search for a metamethod, by the release's rules and from the metatables' real memory.
// Where only the library's own metatables are asked there are no steps, except for strings.
#pragma once

#include "core/record/worker/memory_check.h"

namespace moonscope::worker {

class Metatables {
 public:
  Metatables(Identities& identities, const MemoryCheck& check, const RawGlobal& global)
      : identities_(identities), check_(check), global_(global) {}

  bool hasOwn(Raw object) const {
    const Address metatable = global_.metatableOf(object);
    return metatable != 0 && tagOf(metatable).duringScript;
  }
  Raw handlerOf(Raw object, Metamethod metamethod);
  // By its place in the release's own list, as instructions give it.
  Metamethod numbered(std::uint32_t number) const;

  // These are steps of the operation under way.
  Raw consult(Raw object, Metamethod metamethod);
  void follow(Metamethod metamethod, Raw handler);

  // These are operations of their own, for which an operand must have its own metatable, or be a
  // string whose lookup the observer has taken.
  void ask(Metamethod metamethod, Raw object, Value key = {}, bool chained = false);
  void apply(Metamethod metamethod, Raw left, Raw right);
  void call(Raw object);
  // For a variable that is to be closed later.
  void checkClosable(Raw object);

 private:
  std::string_view nameAt(std::uint32_t number) const;
  void begin(Raw owner, Raw first, Value second, bool chained = false);
  bool tryEither(Metamethod metamethod, Raw first, Raw second);
  bool tryBoth(Metamethod metamethod, Raw first, Raw second);

  Identities& identities_;
  const MemoryCheck& check_;
  const RawGlobal& global_;
  std::array<Address, namesOf(Metamethod{}).size()> names_{};
};

}  // namespace moonscope::worker
