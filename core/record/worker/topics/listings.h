// The compiled functions that the stack's frames run. Each is imaged once, with all inside it.
#pragma once

#include <unordered_map>

#include "core/lua/register_use.h"
#include "core/model/topics/prototype_image.h"
#include "core/record/process/address.h"

namespace moonscope::worker {

struct Registers {
  RegisterSet set;
  std::uint32_t end = 0;  // one past the highest
};

struct ListedInstruction {
  Registers before;  // that hold values before it runs
  Registers after;   // its results, and the locals that were in scope
  Opcode opcode = Opcode::None;
  bool takesTop = false;  // its operands reach up to the top of the stack
  std::uint32_t word = 0;
};

struct Listing {
  PrototypeId id;
  std::vector<ListedInstruction> instructions;  // once it has run
  // A tail call has no name, so the latest name that the same closure had stands in.
  Value namedClosure;
  Value name;
};

class Listings {
 public:
  Listing& of(Address prototype);
  void freed(Address prototype) { listings_.erase(prototype); }

  // Those that no event has carried yet.
  std::vector<PrototypeImage> unsent;

 private:
  PrototypeId addImage(Address prototype);

  std::unordered_map<Address, Listing> listings_;
  std::uint32_t imaged_ = 0;
};

}  // namespace moonscope::worker
