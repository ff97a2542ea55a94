// Reading memory that Lua owns.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

namespace moonscope::worker {

using Address = std::uintptr_t;

template <class T>
Address addressOf(T* pointer) {
  return std::bit_cast<Address>(pointer);
}

template <class T>
T* pointerTo(Address address) {
  return std::bit_cast<T*>(address);
}

template <class T = Address>
T load(Address address) {
  T value;
  std::memcpy(&value, pointerTo<const void>(address), sizeof(T));
  return value;
}

template <class T>
void store(Address address, T value) {
  std::memcpy(pointerTo<void>(address), &value, sizeof(T));
}

// Any address will do; nothing is read.
inline void prefetch(Address address) { __builtin_prefetch(pointerTo<const void>(address)); }

}  // namespace moonscope::worker
