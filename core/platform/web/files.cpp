// The page decides by its path whether a file is kept in the browser or is a download.
#include "core/platform/files.h"

#include "core/base/numeric.h"
#include "core/platform/web/page.h"

namespace moonscope {
namespace {

namespace fs = std::filesystem;

val pageFiles() { return page()["files"]; }

// Hands the bytes over in pieces, so that a large export takes none of the program's memory.
class PieceBuffer : public std::streambuf {
 public:
  PieceBuffer() { setp(buffer_.data(), buffer_.data() + buffer_.size()); }
  const val& pieces() const { return pieces_; }

 protected:
  int sync() override {
    pieces_.call<void>("push", viewOf({pbase(), pptr()}).call<val>("slice"));
    setp(pbase(), epptr());
    return 0;
  }
  int_type overflow(int_type byte) override {
    sync();
    return byte == traits_type::eof() ? 0 : sputc(convert<char>(byte));
  }

 private:
  val pieces_ = val::array();
  std::string buffer_ = std::string(1U << 20U, '\0');
};

}  // namespace

Result<> writeWhole(const fs::path& path, const WriteContent& write) {
  PieceBuffer buffer;
  std::ostream out(&buffer);
  if (Result<> written = write(out); !written) return written;
  out.flush();
  const auto fault = pageFiles().call<std::string>("write", path.string(), buffer.pieces());
  return fault.empty() ? Result<>{} : Failure{fault};
}

void removeFile(const fs::path& path) { pageFiles().call<void>("remove", path.string()); }

void moveFile(const fs::path& from, const fs::path& to) {
  pageFiles().call<void>("move", from.string(), to.string());
}

FileLock::FileLock(const fs::path& file)
    : descriptor_(pageFiles().call<int>("lock", file.string())), taken_(descriptor_ < 0) {}

FileLock::~FileLock() { pageFiles().call<void>("unlock", descriptor_); }

}  // namespace moonscope
