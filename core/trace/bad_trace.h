#pragma once

#include <stdexcept>

namespace moonscope {

// Events that no run of Lua could have produced. Whoever feeds a TraceBuilder catches it.
class BadTrace : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

[[noreturn]] void rejectTrace(const char* cause);

inline void require(bool condition, const char* otherwise) {
  if (!condition) [[unlikely]]
    rejectTrace(otherwise);
}

}  // namespace moonscope
