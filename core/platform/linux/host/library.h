#pragma once

#include <dlfcn.h>

#include <bit>

namespace moonscope::host {

// The C library's own function, where the worker defines one of that name.
template <class Function>
Function* fromLibrary(const char* name) {
  return std::bit_cast<Function*>(dlsym(RTLD_NEXT, name));
}

}  // namespace moonscope::host
