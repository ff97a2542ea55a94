// What keys do. Buttons and menus go through the same commands, and the help lists them.
#pragma once

#include "app/workbench/workbench.h"

namespace moonscope::window {

enum class Command : std::uint8_t {
  StepForward,
  StepBack,
  StepOver,
  ToStart,
  ToEnd,
  Play,
  ChangeSpeed,
  NextRehash,
  NextCollision,
  NextRelocation,
  GoToStop,
  AddStop,
  Sweep,
  Run,
  EditScript,
  UseConsole,
  BackOut,
  Undo,
  ChooseVersion,
  RunOptions,
  Compare,
  Lessons,
  Teach,
  OpenMenu,
  New,
  Open,
  Save,
  SaveAs,
  Export,
  Quit,
  Find,
  FindAgain,
  MatchCase,
  Replace,
  ReplaceAll,
  GoToLine,
  Comment,
  Indent,
  TurnPage,
  ScriptMenu,
  SelectObject,
  ExploreObject,
  ExploreBack,
  UnfoldObject,
  OpenObject,
  ObjectMenu,
  Present,
  Predict,
  ShowSource,
  ScrollSource,
  ChooseTopic,
  Profile,
  Search,
  ZoomIn,
  ZoomOut,
  Fit,
  ZoomToAction,
  SwitchTheme,
  LargerText,
  SmallerText,
  NormalText,
  Help
};

// While the script has the keys, a command that needs Typing goes before another with its key.
enum class Needs : std::uint8_t { Nothing, ARun, Typing };

struct Binding {
  KeyPress key;
  std::function<void(Workbench&)> action;
};

struct CommandEntry {
  Command command;
  std::string_view label;  // the key of its words
  Needs needs;
  std::vector<Binding> bindings;
  std::function<void(Workbench&)> action;  // of a button or a menu: that of the desktop's first key
};

struct CommandGroup {
  std::string_view label;
  std::vector<CommandEntry> entries;
  bool sharesColumn = false;  // in the help, with the group before
};

const std::vector<CommandGroup>& commandGroups();
const CommandEntry& entryOf(Command command);
std::string keyName(KeyPress key);  // "Ctrl+S"
std::string keyHint(Command command);

void perform(Workbench& bench, Command command);
// False if no command that is available has this key.
bool performFor(Workbench& bench, KeyPress key);
bool isCommandKey(KeyPress key);

}  // namespace moonscope::window
