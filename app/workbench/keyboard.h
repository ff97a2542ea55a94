// Where the keys go, and the one-line fields that they can go to.
#pragma once

#include <utility>
#include "app/ui/editor/editor.h"

namespace moonscope::window {

enum class Focus : std::uint8_t { Picture, Script, Console, Search, Answer };

class Keyboard {
 public:
  Focus focus() const { return focus_; }

  void giveTo(Focus target) { focus_ = target; }
  void takeFrom(Focus holder) {
    if (focus_ == holder) focus_ = Focus::Picture;
  }
  // An open question keeps the keys. Whether anything else had them.
  bool stopTyping() {
    return focus_ != Focus::Answer && std::exchange(focus_, Focus::Picture) != Focus::Picture;
  }
  void closeQuestion() {
    answer.setText("");
    takeFrom(Focus::Answer);
  }

  Editor console;
  Editor search;
  Editor answer;
  bool keyWasCommand = false;  // so the character that it also types is dropped

 private:
  Focus focus_ = Focus::Picture;
};

}  // namespace moonscope::window
