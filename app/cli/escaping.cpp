#include "app/cli/escaping.h"

#include <sstream>

#include "core/text/literal.h"

namespace moonscope::cli {
namespace {

// In UTF-8, this and a byte from 0x80 to 0x9F make a control character too.
constexpr char controlLead = '\xC2';

}  // namespace

EscapingStream::~EscapingStream() {
  if (holdsLead_) target_ << controlLead;
}

std::streamsize EscapingStream::xsputn(const char* bytes, std::streamsize count) {
  std::string safe;
  for (const char byte : std::string_view{bytes, bytes + count}) {
    if (safe.size() > 1U << 16U) target_ << std::exchange(safe, {});
    const auto code = convert<std::uint8_t>(byte);
    if (std::exchange(holdsLead_, byte == controlLead)) {
      if (code >= 0x80 && code <= 0x9F) {
        safe += decimalEscape(controlLead) + decimalEscape(byte);
        continue;
      }
      safe += controlLead;
    }
    if ((code < ' ' || code == 0x7F) && spared_.find(byte) == std::string_view::npos) {
      safe += decimalEscape(byte);
    } else if (!holdsLead_) {
      safe += byte;
    }
  }
  return target_ << safe ? count : 0;
}

int EscapingStream::overflow(int byte) {
  const char one = convert<char>(byte);
  return byte == EOF || xsputn(&one, 1) == 1 ? 0 : EOF;
}

std::string escapedName(std::string_view bytes) {
  std::ostringstream name;
  EscapingStream{name, ""} << displayable(bytes);
  return name.str();
}

}  // namespace moonscope::cli
