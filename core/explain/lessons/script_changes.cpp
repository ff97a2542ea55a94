#include "core/explain/lessons/script_changes.h"

#include <algorithm>
#include <cctype>
#include <dtl/dtl.hpp>

#include "core/base/numeric.h"
#include "core/text/characters.h"
#include "core/text/run_text.h"

namespace moonscope {
namespace {

WordSet wordsIn(std::string_view text) {
  WordSet words;
  for (std::string_view::iterator at = text.begin(); at != text.end();) {
    const std::string_view::iterator end = std::find_if_not(at, text.end(), isNameByte);
    if (end != at) words.emplace(at, end);
    at = std::find_if(end, text.end(), isNameByte);
  }
  return words;
}

std::size_t countShared(const WordSet& one, const WordSet& other) {
  return std::ranges::count_if(one, [&](const std::string& word) { return other.contains(word); });
}

}  // namespace

WordSet wordsQuotedIn(std::string_view note) {
  WordSet quoted;
  for (const TextRun& run : runsOf(note)) {
    for (const std::string& word : wordsIn(run.text)) {
      if (run.isCode || std::isdigit(word.front()) != 0) quoted.insert(word);
    }
  }
  return quoted;
}

ScriptChanges::ScriptChanges(std::string_view original, std::string_view edited) {
  const std::vector<std::string> before = linesOf(original);
  const std::vector<std::string> after = linesOf(edited);
  if (std::ranges::mismatch(before, after).in1 == before.end()) {
    edits_ = after.size() > before.size() ? Edits::AddedLines : Edits::None;
    return;
  }
  edits_ = Edits::Changed;
  lines_.resize(before.size());
  dtl::Diff<std::string> diff{before, after};
  diff.compose();
  const auto script = diff.getSes().getSequence();
  for (const auto& [line, places] : script) {
    if (places.type == dtl::SES_COMMON)
      lines_.at(places.beforeIdx - 1) = convert<std::uint32_t>(places.afterIdx);
  }

  // A line that is not kept becomes the new line most like it, between its neighbours.
  const WordSet remaining = wordsIn(edited);
  std::size_t taken = 0;
  for (auto line = lines_.begin(); line != lines_.end(); ++line) {
    if (*line == 0) {
      const auto kept = std::find_if(line, lines_.end(), [](std::uint32_t at) { return at != 0; });
      const std::size_t end = kept != lines_.end() ? *kept - 1 : after.size();
      const WordSet words = wordsIn(before[line - lines_.begin()]);
      std::size_t most = 0;
      for (std::size_t index = taken; index < end; ++index) {
        const std::size_t shared = countShared(words, wordsIn(after[index]));
        if (shared <= most) continue;
        most = shared;
        *line = convert<std::uint32_t>(index + 1);
      }
      const WordSet now = *line != 0 ? wordsIn(after[*line - 1]) : remaining;
      const auto into = std::inserter(changed_, changed_.end());
      std::ranges::set_difference(words, now, into);
      if (*line != 0) std::ranges::set_difference(now, words, into);
    }
    taken = std::max<std::size_t>(taken, *line);
  }
}

std::uint32_t ScriptChanges::lineNow(std::uint32_t line) const {
  if (edits_ != Edits::Changed) return line;
  return line - 1 < lines_.size() ? lines_[line - 1] : 0;
}

bool ScriptChanges::outdate(std::string_view note) const {
  return countShared(wordsQuotedIn(note), changed_) > 0;
}

}  // namespace moonscope
