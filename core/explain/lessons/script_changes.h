// How a lesson's script has been edited, line by line.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace moonscope {

enum class Edits : std::uint8_t { None, AddedLines, Changed };

using WordSet = std::set<std::string, std::less<>>;

// The names and numbers that a note quotes: those set as code, and numbers anywhere.
WordSet wordsQuotedIn(std::string_view note);

class ScriptChanges {
 public:
  ScriptChanges(std::string_view original, std::string_view edited);

  Edits edits() const { return edits_; }
  // Where a line of the original is now, changed or not. 0 if it is gone.
  std::uint32_t lineNow(std::uint32_t line) const;
  // Whether the note quotes something that a line has lost or gained.
  bool outdate(std::string_view note) const;

 private:
  Edits edits_ = Edits::None;
  std::vector<std::uint32_t> lines_;
  WordSet changed_;
};

}  // namespace moonscope
