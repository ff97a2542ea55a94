// The script's names for a function's registers, at one instruction.
#pragma once

#include "core/lua/instruction_set.h"
#include "core/model/topics/prototype_image.h"
#include "core/trace/trace.h"

namespace moonscope {

class RegisterNames {
 public:
  // `pc` counts from 1.
  RegisterNames(const Trace& trace, const PrototypeImage& function, std::uint32_t pc);

  // The local in that register, or else R2. A value that is about to become a local has its name
  // already, as the `sum` of `local sum = a + b` does.
  std::string before(std::uint32_t index) const { return nameOf(index, false); }
  std::string after(std::uint32_t index) const { return nameOf(index, true); }

 private:
  std::string nameOf(std::uint32_t index, bool hasRun) const;
  bool isRewritten(std::uint32_t index, bool hasRun) const;

  const Trace& trace_;
  const PrototypeImage& function_;
  std::uint32_t at_;  // from 0
  std::vector<const LocalImage*> inScope_;
  std::vector<const LocalImage*> coming_;  // by register, when the next locals begin
};

// The text of a name in a prototype. Empty for none, and for those that Lua gives to hidden
// variables.
std::string visibleName(const Trace& trace, Value name);

}  // namespace moonscope
