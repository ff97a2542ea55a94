// What the console remembers: the lines that were entered, and what came of the last.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "app/ui/editor/editor.h"

namespace moonscope::window {

struct Run;

struct ConsoleReply {
  std::string line;    // as it was typed
  std::string result;  // what it printed, and then any error; it may be empty, or several lines
  bool failed = false;
};

class ConsoleHistory {
 public:
  void add(const std::string& line) {
    if (!line.empty() && (lines_.empty() || lines_.back() != line)) lines_.push_back(line);
    position_ = lines_.size();
  }
  // Each is false if there is nothing to recall.
  bool recallEarlier(Editor& field) {
    if (lines_.empty()) return false;
    if (position_ == lines_.size()) unfinished_ = field.bytes();
    if (position_ > 0) field.setText(lines_[--position_]);
    return true;
  }
  bool recallLater(Editor& field) {
    if (position_ == lines_.size()) return false;
    field.setText(++position_ < lines_.size() ? lines_[position_] : unfinished_);
    return true;
  }

  ConsoleReply reply;
  std::weak_ptr<Run> repliedIn;
  std::uint64_t failingRevision =
      0;  // of the script, while it ends in a console line that fails or exits

 private:
  std::vector<std::string> lines_;
  std::size_t position_ = 0;
  std::string unfinished_;
};

}  // namespace moonscope::window
