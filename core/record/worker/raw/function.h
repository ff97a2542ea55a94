// Closures and upvalues as they lie in the interpreter's memory.
#pragma once

#include "core/record/worker/raw/value.h"

namespace moonscope::worker {

class RawUpvalue {
 public:
  explicit RawUpvalue(Address address) : address_(address) {}

  Address address() const { return address_; }
  Address cell() const { return load(address_ + at::upvalue.cell); }
  Raw value() const { return Raw::at(cell()); }
  // A closed one points at the value inside itself.
  bool isOpen() const { return cell() != address_ + at::upvalue.ownValue; }
  // Of an open one in 5.3: the next marking keeps its value, even if it reaches neither the thread
  // nor a closure.
  bool isTouched() const {
    return at::upvalue.touched != at::none && load<int>(address_ + at::upvalue.touched) != 0;
  }
  // In its thread's list; 0 after the last.
  Address nextOpen() const { return load(address_ + at::upvalue.nextOpen); }

 private:
  Address address_;
};

class RawClosure {
 public:
  explicit RawClosure(Address address) : address_(address) {}

  Address prototype() const { return load(address_ + at::closureCode); }
  Address environment() const { return load(address_ + at::closureGlobals); }
  std::uint32_t upvalueCount() const {
    return load<std::uint8_t>(address_ + at::closureUpvalueCount);
  }
  RawUpvalue upvalue(std::uint32_t index) const {
    return RawUpvalue{load(address_ + at::closureUpvalues + index * sizeof(Address))};
  }
  // A C function has the values themselves.
  Raw valueOfC(std::uint32_t index) const {
    return Raw::at(address_ + at::in.cClosure.size + index * at::valueBytes);
  }

 private:
  Address address_;
};

}  // namespace moonscope::worker
