#include "core/trace/json/writer.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <ostream>

namespace moonscope::json {

void Writer::string(std::string_view text) {
  // JSON allows these control characters as they are, but a terminal would obey them.
  const auto isRawControl = [](char lead, char byte) { return lead == '\xC2' && byte <= '\x9F'; };
  const bool onlyAscii = std::adjacent_find(text.begin(), text.end(), isRawControl) != text.end();
  token(nlohmann::json(text).dump(-1, ' ', onlyAscii));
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
