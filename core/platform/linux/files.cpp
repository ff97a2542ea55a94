#include "core/platform/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstring>
#include <random>

#include "core/base/numeric.h"
#include "core/platform/linux/unfinished_files.h"

namespace moonscope {
namespace {

namespace fs = std::filesystem;

Failure cannotWrite(const fs::path& path, int error) {
  return {fmt::format("cannot write {}: {}", path.string(), std::strerror(error))};
}

// Unlike a file stream, it remembers why writing failed.
class DescriptorBuffer : public std::streambuf {
 public:
  explicit DescriptorBuffer(int descriptor) : descriptor_(descriptor) { rewind(); }
  int error() const { return error_; }

 protected:
  int sync() override {
    for (const char* at = pbase(); at < pptr() && error_ == 0;) {
      const ssize_t count = ::write(descriptor_, at, pptr() - at);
      if (count >= 0) at += count;
      if (count < 0 && errno != EINTR) error_ = errno;
    }
    rewind();
    return error_ == 0 ? 0 : -1;
  }
  int_type overflow(int_type byte) override {
    if (sync() != 0) return traits_type::eof();
    return byte == traits_type::eof() ? 0 : sputc(convert<char>(byte));
  }

 private:
  void rewind() { setp(buffer_.data(), buffer_.data() + buffer_.size()); }

  int descriptor_;
  int error_ = 0;
  std::string buffer_ = std::string(1U << 16U, '\0');
};

Result<> writeTo(int descriptor, const fs::path& name, const WriteContent& write) {
  DescriptorBuffer buffer(descriptor);
  std::ostream out(&buffer);
  Result<> written = write(out);
  out.flush();
  if (buffer.error() != 0) return cannotWrite(name, buffer.error());
  return written;
}

// The drafts being written, by any thread, for a signal handler to find.
std::array<std::atomic<const char*>, 8> unfinishedFiles;

// Closes the file, and removes it if it is a draft that was never renamed.
class OpenFile {
 public:
  OpenFile(const fs::path& path, int flags) : draft_((flags & O_CREAT) != 0 ? path : "") {
    replaceUnfinished(nullptr, draft_.c_str());
    descriptor_ = open(path.c_str(), flags | O_WRONLY | O_CLOEXEC, 0666);
  }
  ~OpenFile() {
    if (descriptor_ >= 0) close(descriptor_);
    if (descriptor_ >= 0 && !draft_.empty()) unlink(draft_.c_str());
    replaceUnfinished(draft_.c_str(), nullptr);
  }
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;

  int descriptor() const { return descriptor_; }

 private:
  static void replaceUnfinished(const char* old, const char* replacement) {
    for (std::atomic<const char*>& slot : unfinishedFiles) {
      if (const char* expected = old; slot.compare_exchange_strong(expected, replacement)) return;
    }
  }

  fs::path draft_;
  int descriptor_ = -1;
};

// A link keeps pointing at the file, also at one that does not exist yet.
fs::path behindLinks(fs::path path) {
  std::error_code error;
  for (int hops = 0; hops < 40 && fs::is_symlink(path, error); ++hops) {
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return path;
}

}  // namespace

void removeUnfinishedFiles() {
  for (const std::atomic<const char*>& slot : unfinishedFiles) {
    if (const char* draft = slot) unlink(draft);
  }
}

bool isStandardOutput(const fs::path& path) {
  struct stat named {};
  struct stat output {};
  return stat(path.c_str(), &named) == 0 && fstat(STDOUT_FILENO, &output) == 0 &&
         named.st_dev == output.st_dev && named.st_ino == output.st_ino;
}

Result<> writeStandardOutput(const WriteContent& write) {
  return writeTo(STDOUT_FILENO, "to standard output", write);
}

Result<> writeWhole(const fs::path& path, const WriteContent& write) {
  if (path == "/dev/stdout" || isStandardOutput(path)) return writeStandardOutput(write);
  const auto failed = [&] { return cannotWrite(path, errno); };
  struct stat old {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists ? access(path.c_str(), W_OK) != 0 : errno != ENOENT) return failed();

  // A device, a pipe or a descriptor that the shell opened cannot be replaced.
  if (exists &&
      (!S_ISREG(old.st_mode) || path == "/dev/stderr" || path.parent_path() == "/dev/fd")) {
    const OpenFile file{path, O_APPEND};
    return file.descriptor() < 0 ? failed() : writeTo(file.descriptor(), path, write);
  }

  const fs::path target = behindLinks(path);
  const fs::path draft =
      target.parent_path() / fmt::format(".moonscope-{:08x}.tmp", std::random_device{}());
  const OpenFile file{draft, O_CREAT | O_EXCL};
  if (file.descriptor() < 0) return failed();
  if (exists) fchmod(file.descriptor(), old.st_mode);
  Result<> written = writeTo(file.descriptor(), path, write);
  if (!written) return written;
  if (fsync(file.descriptor()) != 0 || rename(draft.c_str(), target.c_str()) != 0) return failed();
  return {};
}

void removeFile(const fs::path& path) { unlink(path.c_str()); }
void moveFile(const fs::path& from, const fs::path& to) { rename(from.c_str(), to.c_str()); }

FileLock::FileLock(const fs::path& file)
    : descriptor_(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)),
      taken_(flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {}

FileLock::~FileLock() {
  // A worker that is just being started shares the descriptor for a moment.
  flock(descriptor_, LOCK_UN);
  close(descriptor_);
}

}  // namespace moonscope
