// Where the keys go, and the one-line fields that they can go to.
#pragma once

#include <utility>

#include "app/ui/editor/finder.h"
#include "app/ui/geometry.h"
#include "app/workbench/console_history.h"

namespace moonscope::window {

enum class Focus : std::uint8_t { Picture, Script, Console, Search, Answer };

class Keyboard {
 public:
  Focus focus() const { return focus_; }

  void giveTo(Focus target) {
    focus_ = target;
    finder.focus = Finder::Field::None;
  }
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

  Finder finder;  // its fields count as the script
  Editor console;
  ConsoleHistory history;
  Editor search;
  Editor answer;
  bool keyWasCommand = false;    // so the character that it also types is dropped
  Point compareMenuAt{150, 50};  // under its button, wherever the toolbar last put that

 private:
  Focus focus_ = Focus::Picture;
};

}  // namespace moonscope::window
