// A compiled function as it lies in the interpreter's memory.
#pragma once

#include <span>
#include <vector>

#include "core/record/worker/raw/value.h"

namespace moonscope::worker {

// A local variable is in scope from instruction `first` until before `end`.
struct RawLocal {
  Address name = 0;
  std::uint32_t first = 0;
  std::uint32_t end = 0;
};

class RawPrototype {
 public:
  explicit RawPrototype(Address address) : address_(address) {}

  std::span<const std::uint32_t> code() const {
    return list<std::uint32_t>(at::proto.code, at::proto.codeCount);
  }
  std::span<const Address> children() const {
    return list<Address>(at::proto.children, at::proto.childCount);
  }
  std::span<const RawLocal> locals() const {
    return list<RawLocal>(at::proto.locals, at::proto.localCount);
  }
  // By register.
  std::vector<const RawLocal*> localsAt(std::uint32_t pc) const {
    std::vector<const RawLocal*> inScope;
    for (const RawLocal& local : locals()) {
      if (local.first <= pc && pc < local.end) inScope.push_back(&local);
    }
    return inScope;
  }
  std::uint32_t firstLine() const { return load<std::uint32_t>(address_ + at::proto.firstLine); }
  std::uint8_t registerCount() const { return load<std::uint8_t>(address_ + at::proto.registers); }
  Address constants() const { return load(address_ + at::proto.constants); }
  std::uint32_t constantCount() const {
    return load<std::uint32_t>(address_ + at::proto.constantCount);
  }
  // In 5.1, of those that have names.
  std::uint32_t upvalueCount() const {
    return load<std::uint32_t>(address_ + at::proto.upvalueCount);
  }
  // Higher bits of the flags are about other things.
  bool isVararg() const { return (load<std::uint8_t>(address_ + at::proto.varargFlags) & 3U) != 0; }
  std::uint8_t parameterCount() const {
    return load<std::uint8_t>(address_ + at::proto.parameters);
  }
  // Whether a call packs its extra arguments into a table, in the register after the parameters.
  bool hasVarargTable() const {
    return (load<std::uint8_t>(address_ + at::proto.varargFlags) & linked.tags.varargTable) != 0;
  }

  // 0 in a stripped function.
  Address upvalueName(std::uint32_t index) const {
    if (index >= upvalueCount()) return 0;
    return load(load(address_ + at::proto.upvalues) + index * at::upvalue.nameBytes);
  }

  // The line of each instruction; all 0 in a stripped function.
  std::vector<std::uint32_t> lines() const {
    std::vector<std::uint32_t> lines(code().size());
    const Address stored = load(address_ + at::proto.lines);
    if (stored == 0) return lines;
    if constexpr (at::proto.wholeLines == at::none) {
      std::memcpy(lines.data(), pointerTo<void>(stored), lines.size() * sizeof(std::uint32_t));
      return lines;
    }
    // One signed byte of difference each, or a marker for the next of the (pc, line) pairs.
    std::uint32_t line = firstLine();
    Address pair = load(address_ + at::proto.wholeLines);
    for (std::size_t pc = 0; pc < lines.size(); ++pc) {
      const auto difference = load<std::int8_t>(stored + pc);
      if (difference == INT8_MIN) {
        line = load<std::uint32_t>(pair + sizeof(std::uint32_t));
        pair += 2 * sizeof(std::uint32_t);
      } else {
        line += difference;
      }
      lines[pc] = line;
    }
    return lines;
  }

 private:
  template <class T>
  std::span<const T> list(std::size_t items, std::size_t count) const {
    return {pointerTo<const T>(load(address_ + items)), load<std::uint32_t>(address_ + count)};
  }

  Address address_;
};

}  // namespace moonscope::worker
