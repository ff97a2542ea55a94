#include "app/ui/editor/finder.h"

#include <algorithm>
#include <utility>

#include "core/base/numeric.h"

namespace moonscope::window {

void Finder::open(Shown wanted, const TextBuffer& text) {
  const std::string_view selected = text.selection();
  if (!selected.empty() && selected.find_first_of("\r\n") == selected.npos && !matchInHand(text))
    sought.setText(std::string{selected});
  sought.buffer.selectAll();
  shown = std::max(shown, wanted);
  focus = Field::Sought;
}

void Finder::close() {
  shown = Shown::Nothing;
  focus = Field::None;
}

Editor* Finder::fieldInFocus() {
  if (focus == Field::None) return nullptr;
  return focus == Field::Sought ? &sought : &replacement;
}

bool Finder::isMatchAt(const TextBuffer& text, std::size_t offset) const {
  const auto folded = [this](char byte) {
    return !matchesCase && byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
  };
  const std::string_view here =
      std::string_view{text.bytes()}.substr(offset, sought.bytes().size());
  if (!std::ranges::equal(here, sought.bytes(), {}, folded, folded)) return false;
  // Bytes that are not UTF-8 could match half of a character.
  const std::size_t end = offset + here.size();
  while (offset < end) offset = text.after(offset);
  return offset == end;
}

const std::vector<std::size_t>& Finder::matches(const TextBuffer& text) {
  const std::tuple asked{text.revision(), sought.buffer.revision(), matchesCase};
  if (std::exchange(matchesFor_, asked) == asked) return matches_;
  matches_.clear();
  const std::size_t length = sought.bytes().size();
  for (std::size_t at = text.start(); length > 0 && at < text.bytes().size();) {
    const bool found = isMatchAt(text, at);
    if (found) matches_.push_back(at);
    at = found ? at + length : text.after(at);
  }
  return matches_;
}

std::optional<std::size_t> Finder::matchInHand(const TextBuffer& text) {
  const auto found = std::ranges::lower_bound(matches(text), text.selectionBegin());
  const bool startsThere = found != matches_.cend() && *found == text.selectionBegin();
  if (!startsThere || text.selection().size() != sought.bytes().size()) return std::nullopt;
  return convert<std::size_t>(found - matches_.cbegin());
}

void Finder::selectFrom(TextBuffer& text, std::size_t offset) {
  if (matches(text).empty()) return text.moveTo(text.selectionBegin());
  const auto found = std::ranges::lower_bound(matches_, offset);
  const std::size_t begin = found != matches_.end() ? *found : matches_.front();
  text.select(begin, begin + sought.bytes().size());
}

void Finder::selectPrevious(TextBuffer& text) {
  if (matches(text).empty()) return;
  const auto found = std::ranges::lower_bound(matches_, text.selectionBegin());
  selectFrom(text, found != matches_.begin() ? *std::prev(found) : matches_.back());
}

// So that Undo, pressed in a field, takes back the replacement.
void Finder::forgetTyping() {
  sought.buffer.forgetEdits();
  replacement.buffer.forgetEdits();
}

void Finder::replaceOne(TextBuffer& text) {
  if (matchInHand(text)) text.insert(replacement.bytes());
  selectNearest(text);
  forgetTyping();
}

std::size_t Finder::replaceEvery(TextBuffer& text) {
  if (matches(text).empty()) return 0;
  std::string changed;
  std::size_t end = matches_.front();
  std::size_t caret = text.selectionBegin();
  for (const std::size_t match : matches_) {
    changed.append(text.bytes(), end, match - end).append(replacement.bytes());
    end = match + sought.bytes().size();
    if (match < text.selectionBegin())
      caret = matches_.front() + changed.size() + std::max(text.selectionBegin(), end) - end;
  }
  text.replace(matches_.front(), end, std::move(changed));
  text.moveTo(caret);
  forgetTyping();
  return matches_.size();
}

}  // namespace moonscope::window
