#include "app/workbench/routing.h"

#include <GLFW/glfw3.h>

#include <cctype>
#include <utility>

#include "app/workbench/commands.h"
#include "app/workbench/documents.h"
#include "app/workbench/running.h"

namespace moonscope::window {
namespace {

constexpr std::size_t mostMatches = 20;

bool hasOverlay(const Workbench& bench) {
  return !std::holds_alternative<std::monostate>(bench.overlay);
}

Editor* editorInFocus(Workbench& bench) {
  if (hasOverlay(bench)) return focusedEditor(bench.overlay);
  switch (bench.focus) {
    case Focus::Script:
      return &bench.sheet.editor;
    case Focus::Console:
      return &bench.console;
    case Focus::Search:
      return &bench.searchField;
    case Focus::Answer:
      return &bench.answerField;
    default:
      return nullptr;
  }
}

bool typesText(KeyPress key) {
  const bool keypad = key.key >= GLFW_KEY_KP_0 && key.key <= GLFW_KEY_KP_EQUAL;
  return (key.key < GLFW_KEY_ESCAPE || keypad) && (key.modifiers & GLFW_MOD_CONTROL) == 0;
}

KeyPress asInCommands(KeyPress key) {
  const bool plus = key.key == GLFW_KEY_KP_ADD || key.key == GLFW_KEY_EQUAL;
  if (plus) return {GLFW_KEY_EQUAL, key.modifiers & ~GLFW_MOD_SHIFT};
  if (key == KeyPress{GLFW_KEY_SLASH, GLFW_MOD_SHIFT}) return {GLFW_KEY_F1, 0};
  return {key.key == GLFW_KEY_KP_SUBTRACT ? GLFW_KEY_MINUS : key.key, key.modifiers};
}

void runCommandFor(Workbench& bench, KeyPress key) {
  for (const CommandGroup& group : commandGroups()) {
    for (const Command& command : group.commands) {
      if (command.key != asInCommands(key) || (command.needsRun && !bench.run)) continue;
      bench.keyWasCommand = typesText(key);
      return command.action(bench);
    }
  }
}

void submitField(Workbench& bench) {
  if (bench.focus == Focus::Console) {
    const std::string typed = bench.console.bytes();
    bench.console.setText("");
    runInConsole(bench, typed);
  } else if (bench.focus == Focus::Search && bench.run) {
    if (bench.task(Job::Search) == nullptr) showMatch(bench);
  } else if (bench.focus == Focus::Answer && bench.run && bench.run->asking()) {
    answer(bench, checkTyped(bench.run->predictor->question(), bench.answerField.bytes()));
  }
}

// Up and Down go through what the field offers: matches, or choices. False if it offers none.
bool browse(Workbench& bench, bool down) {
  if (!bench.run) return false;
  Run& run = *bench.run;
  if (bench.focus == Focus::Search && !run.matches.empty()) {
    run.chosenMatch = nextInRing(run.chosenMatch, run.matches.size(), down);
    return true;
  }
  if (bench.focus != Focus::Answer || !run.asking()) return false;
  const std::vector<std::string>& choices = run.predictor->question().choices;
  if (choices.empty()) return false;
  bench.answerField.setText(choices[nextInRing(typedChoice(bench), choices.size(), down)]);
  bench.answerField.buffer.selectAll();
  return true;
}

// A letter that begins no choice stays a command, so that P and Q work during a question.
bool belongsToAnswer(const Workbench& bench, int key) {
  if (key < GLFW_KEY_A || key > GLFW_KEY_Z || bench.answerField.buffer.selectionBegin() > 0)
    return true;
  const std::vector<std::string>& choices = bench.run->predictor->question().choices;
  return std::any_of(choices.begin(), choices.end(), [key](const std::string& choice) {
    return std::toupper(convert<unsigned char>(choice[choice.starts_with('"') ? 1 : 0])) == key;
  });
}

// False for a key that is left for the commands.
bool pressInEditor(Workbench& bench, Editor& editor, KeyPress key) {
  if (typesText(key)) return bench.focus != Focus::Answer || belongsToAnswer(bench, key.key);
  if (editor.editing() == Editing::OneLine && key.modifiers == 0) {
    if (key.key == GLFW_KEY_ENTER) {
      submitField(bench);
      return true;
    }
    const bool vertical = key.key == GLFW_KEY_UP || key.key == GLFW_KEY_DOWN;
    if (vertical && browse(bench, key.key == GLFW_KEY_DOWN)) return true;
    // An empty field has no use for the arrows, so they step.
    if (editor.bytes().empty()) return false;
  }
  return editor.press(key, bench.surroundings.clipboard);
}

void routeKey(Workbench& bench, KeyPress key) {
  bench.keyWasCommand = false;
  if (hasOverlay(bench)) return press(bench.overlay, key, bench.surroundings.clipboard);
  Editor* editor = editorInFocus(bench);
  if (editor == nullptr || !pressInEditor(bench, *editor, key)) runCommandFor(bench, key);
}

void routeText(Workbench& bench, const std::string& text) {
  if (std::exchange(bench.keyWasCommand, false)) return;
  if (auto* chooser = std::get_if<FileChooser>(&bench.overlay)) chooser->selected.reset();
  if (Editor* editor = editorInFocus(bench)) return editor->type(text);
  if (hasOverlay(bench) || !bench.run || !bench.run->asking()) return;
  bench.focus = Focus::Answer;
  bench.answerField.type(text);
}

void refreshMatches(Workbench& bench) {
  if (bench.focus != Focus::Search || !bench.run || bench.run->asking()) return;
  Run& run = *bench.run;
  const std::pair asked{bench.searchField.bytes(), run.playback.step()};
  if (run.searched == asked) return;
  if (std::exchange(run.searched, asked).second != asked.second) run.matches.clear();
  const Cursor& cursor = run.playback.lead();
  bench.start(Job::Search, bench.text["window.seeking"],
              [&bench, typed = asked.first,
               scope = SearchScope{cursor.replay(), cursor.table()}](Task& task) {
                return [&bench, found = search(scope, typed, mostMatches, task.stopToken())] {
                  bench.run->matches = found;
                  bench.run->chosenMatch = 0;
                };
              });
}

// A key that is meant for the result of a task that has just begun.
bool mustWait(const Workbench& bench, KeyPress key) {
  const auto isYoung = [&](Job job) {
    return bench.task(job) != nullptr && bench.task(job)->age() < 1;
  };
  const bool choosesMatch =
      key.key == GLFW_KEY_ENTER || key.key == GLFW_KEY_UP || key.key == GLFW_KEY_DOWN;
  return key.key != GLFW_KEY_ESCAPE &&
         (isYoung(Job::Load) || (choosesMatch && isYoung(Job::Search)));
}

}  // namespace

bool takeInput(Workbench& bench, InputQueue& queue, Mouse& mouse) {
  bool any = bench.finishTasks();
  bool frameIsFull = false;
  mouse.wheel = 0;
  for (; !queue.empty() && !frameIsFull && !bench.closing; any = true) {
    const auto* next = std::get_if<KeyPress>(&queue.front());
    if (next != nullptr && !typesText(*next)) refreshMatches(bench);
    if (next != nullptr && mustWait(bench, *next)) break;
    mouse.resting = next != nullptr || std::holds_alternative<Typed>(queue.front());
    std::visit(Overloaded{[&](KeyPress key) { routeKey(bench, key); },
                          [&](const Typed& typed) { routeText(bench, typed.text); },
                          [&](const Dropped& file) { bench.report(openFile(bench, file.path)); },
                          [&](MouseMove move) { mouse.position = move.to; },
                          [&](MouseWheel wheel) { mouse.wheel += wheel.notches; },
                          [&](MouseButton change) {
                            mouse.down.at(change.button) = change.down;
                            mouse.shift = change.shift;
                            frameIsFull = true;
                          }},
               queue.front());
    queue.pop_front();
    bench.finishTasks();
  }
  refreshMatches(bench);
  return any;
}

}  // namespace moonscope::window
