// The worker defines some of Lua's API itself, so that it sees what C functions do to tables.
// STOCK(name) is the library's own function of that name. It cannot be used in an unnamed
// namespace.
#pragma once

#include <bit>

#include "core/record/worker/layout.h"

#ifdef MOONSCOPE_SHARED_LUA

#include <dlfcn.h>

#define STOCK(name)                                                                         \
  ([] {                                                                                     \
    static const auto function = std::bit_cast<decltype(&(name))>(dlsym(RTLD_NEXT, #name)); \
    return function;                                                                        \
  }())

#else

// The build renames the static library's definitions; see core/record/worker/CMakeLists.txt.
#define STOCK(name)                                         \
  ([] {                                                     \
    extern decltype(name) stock_##name asm("stock_" #name); \
    return stock_##name;                                    \
  }())

#endif
