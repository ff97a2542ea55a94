// Threads, call frames and the global state as they lie in the interpreter's memory.
#pragma once

#include <optional>

#include "core/record/worker/raw_table.h"

namespace moonscope::worker {

class RawFrame {
 public:
  explicit RawFrame(Address address) : address_(address) {}

  Address address() const { return address_; }
  Raw function() const { return Raw::at(load(address_ + at::frameFunction)); }

  // The rest is for Lua functions only.
  Address closure() const { return load(load(address_ + at::frameFunction)); }
  Address prototype() const { return load(closure() + at::closureCode); }
  Address registers() const {
    if constexpr (since(LuaVersion::Lua54))
      return load(address_ + at::frameFunction) + at::valueBytes;
    return load(address_ + at::frameBase);
  }
  Raw upvalue(std::uint32_t index) const {
    return Raw::at(
        load(load(closure() + at::closureUpvalues + index * sizeof(Address)) + at::upvalueCell));
  }

 private:
  Address address_;
};

class RawThread {
 public:
  explicit RawThread(lua_State* thread) : address_(addressOf(thread)) {}

  Address global() const { return load(address_ + at::threadGlobal); }
  Address stack() const { return load(address_ + at::threadStack); }
  Address top() const { return load(address_ + at::threadTop); }
  // Not inside a finalizer or a hook.
  bool allowsHooks() const { return load<std::uint8_t>(address_ + at::threadAllowsHook) != 0; }

  RawFrame frame() const { return RawFrame{load(address_ + at::threadFrame)}; }
  std::optional<RawFrame> callerOf(RawFrame frame) const {
    if constexpr (since(LuaVersion::Lua52)) {
      const Address previous = load(frame.address() + at::framePrevious);
      return previous != 0 ? std::optional{RawFrame{previous}} : std::nullopt;
    }
    if (frame.address() == load(address_ + at::threadFirstFrame)) return std::nullopt;
    return RawFrame{frame.address() - at::frameBytes};
  }

  // The instruction that a Lua frame is at.
  Address instructionOf(RawFrame frame) const {
    const bool keptInThread =
        !since(LuaVersion::Lua52) && frame.address() == this->frame().address();
    return load(keptInThread ? address_ + at::threadPc : frame.address() + at::framePc) -
           sizeof(std::uint32_t);
  }

 private:
  Address address_;
};

// In the order of the interpreter's list of event names, which has __eq fifth in 5.1.
enum class MetaField : std::uint8_t { Index, NewIndex, Gc, Mode, Length };

class RawGlobal {
 public:
  RawGlobal() = default;
  explicit RawGlobal(Address address) : address_(address) {}

  explicit operator bool() const { return address_ != 0; }

  // Changes once a collection, when marking ends and weak tables are cleared.
  std::uint8_t white() const { return load<std::uint8_t>(address_ + at::globalWhite); }

  // Unreachable, and waiting to be swept. What it refers to may be gone already.
  bool isDead(Address object) const {
    return (load<std::uint8_t>(object + at::objectMarks) & (white() ^ whiteBits) & whiteBits) != 0;
  }

  Address nextToFinalize() const {
    const Address list = load(address_ + at::globalToFinalize);
    // 5.1 points to the last of a ring.
    return since(LuaVersion::Lua52) || list == 0 ? list : load(list);
  }

  Address metatableOf(Raw value) const {
    if (value.isTable()) return RawTable{value.bits}.metatable();
    if (value.tag == LUA_TUSERDATA) return load(value.bits + at::userdataMetatable);
    return load(address_ + at::globalMetatables + value.type() * sizeof(Address));
  }

  Address nameOf(MetaField field) const {
    return load(address_ + at::globalEventNames + ordinal(field) * sizeof(Address));
  }
  Raw metaField(Address metatable, MetaField field) const {
    return metatable == 0 ? Raw{} : RawTable{metatable}.field(nameOf(field));
  }

 private:
  Address address_ = 0;
};

}  // namespace moonscope::worker
