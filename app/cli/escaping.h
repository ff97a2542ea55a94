// Text from a script or a trace must not be able to command the terminal.
#pragma once

#include <ostream>
#include <string>
#include <string_view>

namespace moonscope::cli {

// Passes text on with its control characters as Lua would write them, such as \027. A character can
// be split between two writes.
class EscapingStream : private std::streambuf, public std::ostream {
 public:
  // `spared` are the control characters that pass as they are.
  EscapingStream(std::ostream& target, std::string_view spared)
      : std::ostream(this), target_(target), spared_(spared) {}
  ~EscapingStream() override;
  EscapingStream(const EscapingStream&) = delete;
  EscapingStream& operator=(const EscapingStream&) = delete;

 private:
  std::streamsize xsputn(const char* bytes, std::streamsize count) override;
  int overflow(int byte) override;
  int sync() override { return target_.flush() ? 0 : -1; }

  std::ostream& target_;
  std::string_view spared_;
  bool holdsLead_ = false;
};

inline constexpr std::string_view layoutControls = "\t\n";

// For a name, which must also stay on its line and in its column.
std::string escapedName(std::string_view bytes);

}  // namespace moonscope::cli
