#include "core/trace/json/writer.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <ostream>

namespace moonscope::json {

void Writer::string(std::string_view text) {
  // JSON allows these control characters as they are, but a terminal would obey them.
  const auto isRawControl = [](char lead, char byte) {
    return lead == '\xC2' && (byte & 0xE0) == 0x80;
  };
  token("\"");
  // In pieces, because escapes can make a huge string six times as long.
  for (std::string_view rest = text; !rest.empty();) {
    std::size_t size = std::min(rest.size(), buffer_.size());
    while (size < rest.size() && (rest[size] & 0xC0) == 0x80) ++size;
    const std::string_view piece = rest.substr(0, size);
    const bool onlyAscii =
        std::adjacent_find(piece.begin(), piece.end(), isRawControl) != piece.end();
    const std::string quoted = nlohmann::json(piece).dump(-1, ' ', onlyAscii);
    append(std::string_view{quoted}.substr(1, quoted.size() - 2));
    rest.remove_prefix(size);
  }
  append("\"");
  hasher_.string(text);
}

void Writer::finish() {
  append("\n");
  flush();
}

void Writer::appendLong(std::string_view bytes) {
  flush();
  out_ << bytes;
}

void Writer::flush() {
  out_ << std::string_view{buffer_.data(), used_};
  used_ = 0;
}

}  // namespace moonscope::json
