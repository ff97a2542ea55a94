// Find and replace in a buffer. The match in hand is the buffer's selection.
#pragma once

#include <optional>
#include <tuple>
#include <vector>

#include "app/ui/editor/editor.h"

namespace moonscope::window {

class Finder {
 public:
  enum class Shown : std::uint8_t { Nothing, Find, FindAndReplace };
  enum class Field : std::uint8_t { None, Sought, Replacement };

  // A selection within one line becomes what is sought.
  void open(Shown wanted, const TextBuffer& text);
  void close();
  Editor* fieldInFocus();

  // Where each begins, in order and without overlap.
  const std::vector<std::size_t>& matches(const TextBuffer& text);
  std::optional<std::size_t> matchInHand(const TextBuffer& text);  // an index of those

  // All of these go round the end of the text.
  void selectNearest(TextBuffer& text) { selectFrom(text, text.selectionBegin()); }
  void selectNext(TextBuffer& text) { selectFrom(text, text.selectionEnd()); }
  void selectPrevious(TextBuffer& text);
  // Replaces the match in hand, if there is one, and selects the next.
  void replaceOne(TextBuffer& text);
  // In one edit. Gives how many.
  std::size_t replaceEvery(TextBuffer& text);

  Editor sought;
  Editor replacement;
  bool matchesCase = false;  // of ASCII letters; others always match exactly
  Shown shown = Shown::Nothing;
  Field focus = Field::None;

 private:
  bool isMatchAt(const TextBuffer& text, std::size_t offset) const;
  void selectFrom(TextBuffer& text, std::size_t offset);
  void forgetTyping();

  std::vector<std::size_t> matches_;
  std::tuple<std::uint64_t, std::uint64_t, bool> matchesFor_;
};

}  // namespace moonscope::window
