// Threads and call frames as they lie in the interpreter's memory.
#pragma once

#include <algorithm>
#include <optional>

#include "core/record/worker/raw/function.h"
#include "core/record/worker/raw/prototype.h"

namespace moonscope::worker {

class RawFrame {
 public:
  explicit RawFrame(Address address) : address_(address) {}

  Address address() const { return address_; }
  Raw function() const { return Raw::at(load(address_ + at::frame.function)); }

  // The rest is for Lua functions only.
  RawClosure closure() const { return RawClosure{load(load(address_ + at::frame.function))}; }
  Address prototype() const { return closure().prototype(); }
  Address registers() const {
    if constexpr (at::frame.base == at::none)
      return load(address_ + at::frame.function) + at::valueBytes;
    return load(address_ + at::frame.base);
  }

 private:
  Address address_;
};

class RawThread {
 public:
  explicit RawThread(lua_State* thread) : address_(addressOf(thread)) {}

  Address global() const { return load(address_ + at::threadGlobal); }
  Address stack() const { return load(address_ + at::thread.stack); }
  Address top() const { return load(address_ + at::threadTop); }
  Raw globals() const { return Raw::at(address_ + at::thread.globals); }  // in 5.1
  Address firstOpenUpvalue() const { return load(address_ + at::thread.openUpvalues); }
  // Not inside a finalizer or a hook.
  bool allowsHooks() const { return load<std::uint8_t>(address_ + at::thread.allowsHook) != 0; }

  RawFrame frame() const { return RawFrame{load(address_ + at::threadFrame)}; }
  std::optional<RawFrame> callerOf(RawFrame frame) const {
    if constexpr (!framesInArray) {
      const Address previous = load(frame.address() + at::frame.previous);
      return previous != 0 ? std::optional{RawFrame{previous}} : std::nullopt;
    }
    if (frame.address() == load(address_ + at::thread.firstFrame)) return std::nullopt;
    return RawFrame{frame.address() - at::frame.bytes};
  }

  // The instruction that a Lua frame is at.
  Address instructionOf(RawFrame frame) const {
    const bool keptInThread =
        at::thread.pc != at::none && frame.address() == this->frame().address();
    return load(keptInThread ? address_ + at::thread.pc : frame.address() + at::frame.pc) -
           sizeof(std::uint32_t);
  }
  // A frame that has not begun is one before its first instruction.
  std::uint32_t pcOf(RawFrame frame) const {
    const Address code = addressOf(RawPrototype{frame.prototype()}.code().data());
    return convert<std::uint32_t>((std::max(instructionOf(frame), code) - code) /
                                  sizeof(std::uint32_t));
  }

  // What the running frame's instruction is compared with, to see whether it begins a line.
  // 5.1 does not keep it. One that lies in another function counts as the first.
  std::optional<std::uint32_t> lastTracedPc() const {
    if (at::thread.lastTraced == at::none) return std::nullopt;
    const Address field = address_ + at::thread.lastTraced;
    const std::span<const std::uint32_t> code = RawPrototype{frame().prototype()}.code();
    const std::size_t pc = linked.traits.tracesPcAsIndex
                               ? load<std::uint32_t>(field)
                               : (load(field) - addressOf(code.data())) / sizeof(std::uint32_t) - 1;
    return pc < code.size() ? convert<std::uint32_t>(pc) : 0;
  }

  // 5.1 has a field for this in the running frame, which Lua sets at each call and reads only after
  // one. In between it can hold the frame's previous instruction, which this returns.
  std::uint32_t exchangeKeptPc() const {
    if (at::thread.pc == at::none) return 0;
    const Address field = frame().address() + at::frame.pc;
    const std::span<const std::uint32_t> code = RawPrototype{frame().prototype()}.code();
    const std::size_t pc = (load(field) - addressOf(code.data())) / sizeof(std::uint32_t) - 1;
    store(field, load(address_ + at::thread.pc));
    return pc < code.size() ? convert<std::uint32_t>(pc) : 0;
  }

  // 5.2 and 5.3 move a yielding frame's own pointer up to what it yields.
  Address functionCell(RawFrame frame) const {
    const bool moved = at::frame.savedFunction != at::none &&
                       frame.address() == this->frame().address() &&
                       lua_status(pointerTo<lua_State>(address_)) == LUA_YIELD;
    return moved ? stack() + load(frame.address() + at::frame.savedFunction)
                 : load(frame.address() + at::frame.function);
  }

  // 0 for a cell that is not on this stack.
  std::uint32_t slotOf(Address cell) const {
    const bool within = cell >= stack() && cell <= load(address_ + at::thread.stackEnd);
    return within ? convert<std::uint32_t>((cell - stack()) / at::valueBytes) : 0;
  }

  // As lua_getstack would, for lua_getinfo.
  void selectFrame(lua_Debug& record, RawFrame frame) const {
    if constexpr (!framesInArray) {
      store(addressOf(&record.i_ci), frame.address());
    } else {
      store(addressOf(&record.i_ci),
            convert<int>((frame.address() - load(address_ + at::thread.firstFrame)) /
                         at::frame.bytes));
    }
  }

 private:
  Address address_;
};

}  // namespace moonscope::worker
