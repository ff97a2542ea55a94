// The JavaScript around the program; app/web/page/main.js lists what it offers.
#pragma once

#include <emscripten/val.h>

#include <chrono>
#include <span>

namespace moonscope {

using emscripten::val;

inline val page() { return val::module_property("page"); }

// Valid until memory is next allocated.
inline val viewOf(std::span<const char> bytes) {
  return val{emscripten::typed_memory_view(bytes.size(), bytes.data())};
}

// For background work: lets the browser run until a worker has sent something, or for so long.
void awaitWorkers(std::chrono::milliseconds patience);

}  // namespace moonscope
