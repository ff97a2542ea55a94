// For each implementation of sandbox.h.
#pragma once

#include <cerrno>
#include <cstdio>

#include "core/platform/sandbox.h"

namespace moonscope::host {

inline FILE* streamOf(const FileText& file) {
  errno = file.error;
  // With room for the zero that the stream adds.
  FILE* stream = file.error == 0 ? fmemopen(nullptr, file.text.size() + 1, "w+") : nullptr;
  if (stream == nullptr) return nullptr;
  std::fwrite(file.text.data(), 1, file.text.size(), stream);
  std::rewind(stream);
  return stream;
}

}  // namespace moonscope::host
