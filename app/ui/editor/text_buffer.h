// Text being edited, as the very bytes of its file: what is not edited is saved as it was read.
// Offsets are in bytes, and never fall inside a character, a CRLF or the byte-order mark.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace moonscope::window {

class TextBuffer {
 public:
  explicit TextBuffer(std::string bytes = {});

  const std::string& bytes() const { return bytes_; }
  // Differs for every edit of every buffer.
  std::uint64_t revision() const { return revision_; }
  std::size_t start() const;  // past the byte-order mark

  std::size_t caret() const { return caret_; }
  std::size_t anchor() const { return anchor_; }
  std::size_t selectionBegin() const { return std::min(caret_, anchor_); }
  std::size_t selectionEnd() const { return std::max(caret_, anchor_); }
  std::string_view selection() const;
  void moveTo(std::size_t offset) { select(offset, offset); }
  void selectTo(std::size_t offset) { select(anchor_, offset); }
  void select(std::size_t anchor, std::size_t caret);
  void selectAll() { select(start(), bytes_.size()); }
  void selectWordAt(std::size_t offset);

  std::size_t before(std::size_t offset) const;
  std::size_t after(std::size_t offset) const;
  std::size_t wordBefore(std::size_t offset) const;
  std::size_t wordAfter(std::size_t offset) const;
  std::size_t lineStart(std::size_t offset) const;
  std::size_t lineEnd(std::size_t offset) const;

  // Replaces the selection. Line breaks become the kind that the file uses.
  void insert(std::string_view text);
  // The same, but a word typed letter by letter is undone at once.
  void type(std::string_view text);
  // Each is one edit that can be undone, and takes `bytes` as they are.
  void replace(std::size_t begin, std::size_t end, std::string bytes);
  void replaceAll(const std::string& bytes);
  bool canUndo() const { return !undo_.empty(); }
  bool canRedo() const { return !redo_.empty(); }
  void forgetEdits();
  void undo() { revert(undo_, redo_); }
  void redo() { revert(redo_, undo_); }

 private:
  struct Edit {
    std::size_t offset = 0;
    std::string removed;
    std::string inserted;
  };

  void perform(Edit edit);
  void apply(const Edit& edit);
  void revert(std::vector<Edit>& from, std::vector<Edit>& to);

  std::string bytes_;
  std::uint64_t revision_;
  std::size_t caret_;
  std::size_t anchor_;
  bool typing_ = false;
  std::vector<Edit> undo_;
  std::vector<Edit> redo_;
};

}  // namespace moonscope::window
