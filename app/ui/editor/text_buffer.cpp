#include "app/ui/editor/text_buffer.h"

#include <algorithm>

#include "core/text/characters.h"

namespace moonscope::window {
namespace {

std::uint64_t freshRevision() {
  static std::uint64_t count = 0;
  return ++count;
}

bool isLineBreak(char byte) { return byte == '\n' || byte == '\r'; }

}  // namespace

TextBuffer::TextBuffer(std::string bytes)
    : bytes_(std::move(bytes)), revision_(freshRevision()), caret_(start()), anchor_(caret_) {}

std::size_t TextBuffer::start() const {
  return bytes_.starts_with(byteOrderMark) ? byteOrderMark.size() : 0;
}

std::string_view TextBuffer::selection() const {
  return std::string_view{bytes_}.substr(selectionBegin(), selectionEnd() - selectionBegin());
}

void TextBuffer::select(std::size_t anchor, std::size_t caret) {
  anchor_ = std::clamp(anchor, start(), bytes_.size());
  caret_ = std::clamp(caret, start(), bytes_.size());
  typing_ = false;
}

void TextBuffer::selectWordAt(std::size_t offset) {
  std::size_t begin = offset;
  while (begin > start() && isWordByte(bytes_[begin - 1])) --begin;
  while (offset < bytes_.size() && isWordByte(bytes_[offset])) ++offset;
  select(begin, offset);
}

std::size_t TextBuffer::before(std::size_t offset) const {
  if (offset <= start()) return start();
  if (offset >= 2 && bytes_.compare(offset - 2, 2, "\r\n") == 0) return offset - 2;
  return characterBefore(bytes_, offset);
}

std::size_t TextBuffer::after(std::size_t offset) const {
  if (offset >= bytes_.size()) return bytes_.size();
  return offset + std::max(lineBreakAt(bytes_, offset), characterAt(bytes_, offset).length);
}

std::size_t TextBuffer::wordBefore(std::size_t offset) const {
  while (offset > start() && !isWordByte(bytes_[offset - 1])) --offset;
  while (offset > start() && isWordByte(bytes_[offset - 1])) --offset;
  return offset;
}

std::size_t TextBuffer::wordAfter(std::size_t offset) const {
  while (offset < bytes_.size() && !isWordByte(bytes_[offset])) ++offset;
  while (offset < bytes_.size() && isWordByte(bytes_[offset])) ++offset;
  return offset;
}

std::size_t TextBuffer::lineStart(std::size_t offset) const {
  while (offset > start() && !isLineBreak(bytes_[offset - 1])) --offset;
  return offset;
}

std::size_t TextBuffer::lineEnd(std::size_t offset) const {
  return std::min(bytes_.find_first_of("\r\n", offset), bytes_.size());
}

void TextBuffer::insert(std::string_view text) {
  const std::size_t firstBreak = lineEnd(0);
  const std::string ending = firstBreak < bytes_.size()
                                 ? bytes_.substr(firstBreak, lineBreakAt(bytes_, firstBreak))
                                 : "\n";
  std::string inserted;
  for (std::size_t offset = 0; offset < text.size();) {
    const std::size_t lineBreak = lineBreakAt(text, offset);
    inserted += lineBreak > 0 ? std::string_view{ending} : text.substr(offset, 1);
    offset += std::max<std::size_t>(lineBreak, 1);
  }
  perform({selectionBegin(), std::string{selection()}, std::move(inserted)});
}

void TextBuffer::type(std::string_view text) {
  if (text.empty()) return;
  const bool joins = typing_ && text != " ";
  insert(text);
  if (joins) {
    undo_[undo_.size() - 2].inserted += undo_.back().inserted;
    undo_.pop_back();
  }
  typing_ = true;
}

void TextBuffer::replace(std::size_t begin, std::size_t end, std::string bytes) {
  perform({begin, bytes_.substr(begin, end - begin), std::move(bytes)});
}

void TextBuffer::forgetEdits() {
  undo_.clear();
  redo_.clear();
  typing_ = false;
}

void TextBuffer::replaceAll(const std::string& bytes) {
  if (bytes == bytes_) return;
  perform({0, bytes_, bytes});
  moveTo(0);
}

void TextBuffer::perform(Edit edit) {
  if (edit.removed.empty() && edit.inserted.empty()) return;
  apply(edit);
  undo_.push_back(std::move(edit));
  redo_.clear();
}

void TextBuffer::apply(const Edit& edit) {
  bytes_.replace(edit.offset, edit.removed.size(), edit.inserted);
  revision_ = freshRevision();
  moveTo(edit.offset + edit.inserted.size());
}

void TextBuffer::revert(std::vector<Edit>& from, std::vector<Edit>& to) {
  if (from.empty()) return;
  Edit& inverse = to.emplace_back(std::move(from.back()));
  from.pop_back();
  std::swap(inverse.removed, inverse.inserted);
  apply(inverse);
}

}  // namespace moonscope::window
