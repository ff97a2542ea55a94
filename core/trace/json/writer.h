// Writes JSON token by token, in constant memory, and fingerprints what it writes.
#pragma once

#include <charconv>
#include <cstring>
#include <iosfwd>

#include "core/trace/json/digest.h"

namespace moonscope::json {

class Writer {
 public:
  explicit Writer(std::ostream& out) : out_(out) {}

  void beginObject() { open("{"); }
  void endObject() { close("}", Nesting::Object); }
  void beginArray() { open("["); }
  void endArray() { close("]", Nesting::Array); }
  // Keys and words are the program's own, and need no escapes.
  Writer& key(std::string_view name) {
    quote(name);
    append(":");
    needsComma_ = false;
    hasher_.key(name);
    return *this;
  }
  void word(std::string_view name) {
    quote(name);
    hasher_.string(name);
  }
  // Any valid UTF-8.
  void string(std::string_view text);
  void null() {
    token("null");
    hasher_.null();
  }
  void boolean(bool truth) {
    token(truth ? "true" : "false");
    hasher_.boolean(truth);
  }
  void number(std::int64_t number) {
    token("");
    if (room() < 24) flush();
    used_ = std::to_chars(&buffer_[used_], &buffer_[used_ + 24], number).ptr - buffer_.data();
    hasher_.number(number);
  }

  // The next token starts a line.
  Writer& line() {
    needsLine_ = true;
    return *this;
  }
  // Ends the last line and passes on what is left.
  void finish();

  std::uint64_t lastHash() const { return hasher_.last(); }

 private:
  std::size_t room() const { return buffer_.size() - used_; }
  void append(std::string_view bytes) {
    if (bytes.size() > room()) [[unlikely]]
      return appendLong(bytes);
    std::memcpy(&buffer_[used_], bytes.data(), bytes.size());
    used_ += bytes.size();
  }
  void token(std::string_view bytes) {
    if (needsComma_) append(",");
    if (needsLine_) append("\n");
    needsComma_ = true;
    needsLine_ = false;
    append(bytes);
  }
  void quote(std::string_view name) {
    token("\"");
    append(name);
    append("\"");
  }
  void open(std::string_view bracket) {
    token(bracket);
    needsComma_ = false;
    hasher_.open();
  }
  void close(std::string_view bracket, Nesting nesting) {
    needsComma_ = false;
    token(bracket);
    hasher_.close(nesting);
  }
  void appendLong(std::string_view bytes);
  void flush();

  std::ostream& out_;
  std::string buffer_ = std::string(1U << 16U, '\0');
  std::size_t used_ = 0;
  bool needsComma_ = false;
  bool needsLine_ = false;
  Hasher hasher_;
};

}  // namespace moonscope::json
