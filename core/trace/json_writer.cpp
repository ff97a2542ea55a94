#include "core/trace/json_writer.h"

#include <nlohmann/json.hpp>
#include <ostream>

namespace moonscope::json {

void Writer::string(std::string_view text) {
  token(nlohmann::json(text).dump());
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
