// What keys do. Buttons and menus go through the same commands, and the help lists them.
#pragma once

#include "app/workbench/workbench.h"

namespace moonscope::window {

struct Command {
  std::string_view name;  // the key of its words
  KeyPress key;
  void (*action)(Workbench&);
  bool needsRun = false;
};

struct CommandGroup {
  std::string_view name;
  std::vector<Command> commands;
};

const std::vector<CommandGroup>& commandGroups();
std::string keyName(KeyPress key);  // "Ctrl+S"

// Of the commands with this name, the first.
void perform(Workbench& bench, std::string_view name);
std::string keyHint(std::string_view name);

}  // namespace moonscope::window
