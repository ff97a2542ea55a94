// Writing files whole or not at all, and keeping other processes off them.
#pragma once

#include <filesystem>
#include <functional>
#include <ostream>

#include "core/base/result.h"

namespace moonscope {

using WriteContent = std::function<Result<>(std::ostream&)>;

// If `write` or the disk fails, what was at `path` stays as it was. A symbolic link is followed,
// and a device or a pipe is written directly.
Result<> writeWhole(const std::filesystem::path& path, const WriteContent& write);

inline Result<> writeBytes(const std::filesystem::path& path, std::string_view bytes) {
  return writeWhole(path, [&](std::ostream& out) -> Result<> {
    out << bytes;
    return {};
  });
}

// Both do nothing where they cannot.
void removeFile(const std::filesystem::path& path);
void moveFile(const std::filesystem::path& from, const std::filesystem::path& to);

// Reports a full disk, as writeWhole does.
Result<> writeStandardOutput(const WriteContent& write);
bool isStandardOutput(const std::filesystem::path& path);

// Held on a file of its own, which it makes, until it is destroyed or the process ends.
class FileLock {
 public:
  explicit FileLock(const std::filesystem::path& file);
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

  bool isHeldByAnother() const { return taken_; }

 private:
  int descriptor_;
  bool taken_;
};

}  // namespace moonscope
