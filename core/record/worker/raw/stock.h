// The worker defines some of Lua's API itself, so that it sees what C functions do to tables.
// STOCK(name) is the library's own function of that name. It cannot be used in an unnamed
// namespace.
#pragma once

// The build renames the static library's definitions; see core/record/worker/CMakeLists.txt.
#define STOCK(name)                                         \
  ([] {                                                     \
    extern decltype(name) stock_##name asm("stock_" #name); \
    return stock_##name;                                    \
  }())
