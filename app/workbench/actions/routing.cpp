#include "app/workbench/actions/routing.h"

#include "app/ui/keys.h"

#include <cctype>
#include <utility>

#include "app/workbench/actions/commands.h"
#include "app/workbench/actions/console_run.h"
#include "app/workbench/actions/documents.h"
#include "app/workbench/actions/editing.h"
#include "app/workbench/actions/exploring.h"
#include "app/workbench/actions/modes.h"
#include "app/workbench/actions/navigation.h"
#include "core/text/typed.h"

namespace moonscope::window {
namespace {

constexpr std::size_t mostMatches = 20;

bool hasOverlay(Workbench& bench) {
  return !std::holds_alternative<std::monostate>(bench.overlay());
}

Editor* editorInFocus(Workbench& bench) {
  if (hasOverlay(bench)) return focusedEditor(bench.overlay());
  switch (bench.keyboard().focus()) {
    case Focus::Script:
      if (Editor* field = bench.keyboard().finder.fieldInFocus()) return field;
      return &bench.script().editor;
    case Focus::Console:
      return &bench.keyboard().console;
    case Focus::Search:
      return &bench.keyboard().search;
    case Focus::Answer:
      return &bench.keyboard().answer;
    default:
      return nullptr;
  }
}

bool typesText(KeyPress key) {
  const bool keypad = key.key >= keys::keypadFirst && key.key <= keys::keypadLast;
  return (key.key < keys::escape || keypad) && !hasControl(key) && !hasAlt(key);
}

KeyPress asInCommands(KeyPress key) {
  const bool plus = key.key == keys::keypadPlus || key.key == '=';
  if (plus) return {'=', key.modifiers & ~keys::shift};
  if (key == KeyPress{'/', keys::shift}) return {keys::f1, 0};
  return {key.key == keys::keypadMinus ? '-' : key.key, key.modifiers};
}

void submitField(Workbench& bench) {
  if (bench.keyboard().focus() == Focus::Console) {
    const std::string typed = bench.keyboard().console.bytes();
    bench.keyboard().console.setText("");
    bench.keyboard().history.add(typed);
    runInConsole(bench, typed);
  } else if (bench.keyboard().focus() == Focus::Search && bench.run()) {
    if (bench.tasks().find(TaskKind::Search) == nullptr) showMatch(bench);
  } else if (bench.keyboard().focus() == Focus::Answer && bench.run() && bench.run()->asking()) {
    const std::string typed = bench.keyboard().answer.bytes();
    answer(bench, checkTyped(bench.run()->predictor->question(), typed), trimmed(typed));
  }
}

// Up and Down go through what the field offers: earlier lines, matches or choices.
// False if it offers none.
bool browse(Workbench& bench, Direction direction) {
  if (Keyboard& keyboard = bench.keyboard(); keyboard.focus() == Focus::Console) {
    return direction == Direction::Forward ? keyboard.history.recallLater(keyboard.console)
                                           : keyboard.history.recallEarlier(keyboard.console);
  }
  if (!bench.run()) return false;
  Run& run = *bench.run();
  if (bench.keyboard().focus() == Focus::Search && !run.search.matches.empty()) {
    run.search.chosen = nextInRing(run.search.chosen, run.search.matches.size(), direction);
    return true;
  }
  if (bench.keyboard().focus() != Focus::Answer || !run.asking()) return false;
  const std::vector<std::string>& choices = run.predictor->question().choices;
  if (choices.empty()) return false;
  bench.keyboard().answer.setText(choices[nextInRing(
      typedChoice(run.predictor->question(), bench.keyboard().answer), choices.size(), direction)]);
  bench.keyboard().answer.buffer.selectAll();
  return true;
}

// A letter that begins no choice or value stays a command, so that P and Q work during a question.
bool belongsToAnswer(Workbench& bench, int key) {
  if (key < 'A' || key > 'Z' || bench.keyboard().answer.buffer.selectionBegin() > 0) return true;
  const Question& question = bench.run()->predictor->question();
  if (question.kind == QuestionKind::WhatValue) return key == 'T' || key == 'F' || key == 'N';
  const std::vector<std::string>& choices = question.choices;
  return std::any_of(choices.begin(), choices.end(), [key](const std::string& choice) {
    return std::toupper(convert<unsigned char>(choice[choice.starts_with('"') ? 1 : 0])) == key;
  });
}

// False for a key that is left for the commands.
bool pressInEditor(Workbench& bench, Editor& editor, KeyPress key) {
  if (typesText(key))
    return bench.keyboard().focus() != Focus::Answer || belongsToAnswer(bench, key.key);
  if (&editor == bench.keyboard().finder.fieldInFocus()) {
    if (pressInFinder(bench, key)) return true;
  } else if (editor.editing() == Editing::OneLine && key.modifiers == 0) {
    if (key.key == keys::enter) {
      submitField(bench);
      return true;
    }
    const bool vertical = key.key == keys::up || key.key == keys::down;
    if (vertical && browse(bench, key.key == keys::down ? Direction::Forward : Direction::Backward))
      return true;
    // An empty field has no use for the arrows, so they step.
    if (editor.bytes().empty()) return false;
  }
  return editor.press(key, bench.surroundings().clipboard);
}

// The finder follows what is sought, letter by letter.
void followSought(Workbench& bench, std::uint64_t formerRevision) {
  Finder& finder = bench.keyboard().finder;
  if (finder.sought.buffer.revision() != formerRevision)
    finder.selectNearest(bench.script().editor.buffer);
}

void routeKey(Workbench& bench, KeyPress key) {
  bench.keyboard().keyWasCommand = false;
  if (hasOverlay(bench)) return press(bench.overlay(), key, bench.surroundings().clipboard);
  Editor* editor = editorInFocus(bench);
  if (editor == nullptr || !pressInEditor(bench, *editor, key))
    bench.keyboard().keyWasCommand = performFor(bench, asInCommands(key)) && typesText(key);
}

void routeText(Workbench& bench, const std::string& text) {
  if (std::exchange(bench.keyboard().keyWasCommand, false)) return;
  if (auto* chooser = std::get_if<FileChooser>(&bench.overlay())) chooser->selected.reset();
  if (Editor* editor = editorInFocus(bench)) return editor->type(text);
  if (hasOverlay(bench) || !bench.run() || !bench.run()->asking()) return;
  bench.keyboard().giveTo(Focus::Answer);
  bench.keyboard().answer.type(text);
}

void refreshMatches(Workbench& bench) {
  if (bench.keyboard().focus() != Focus::Search || !bench.run() || bench.run()->asking()) return;
  Run& run = *bench.run();
  const std::pair asked{bench.keyboard().search.bytes(), run.playback.step()};
  if (run.search.asked == asked) return;
  if (std::exchange(run.search.asked, asked).second != asked.second) run.search.matches.clear();
  const Cursor& cursor = run.playback.lead();
  const auto seek = [&bench, asked,
                     scope = SearchScope{cursor.replay(), cursor.table()}](Task& task) {
    return [&bench, found = search(scope, asked.first, mostMatches, task.stopToken())] {
      bench.run()->search.matches = found;
      bench.run()->search.chosen = 0;
    };
  };
  bench.tasks().start(TaskKind::Search, bench.text()["window.seeking"], seek);
}

// A key that is meant for the result of a task that has just begun.
bool mustWait(Workbench& bench, KeyPress key) {
  const auto isYoung = [&](TaskKind kind) {
    return bench.tasks().find(kind) != nullptr && bench.tasks().find(kind)->age() < 1;
  };
  const bool choosesMatch = key.key == keys::enter || key.key == keys::up || key.key == keys::down;
  return key.key != keys::escape &&
         (isYoung(TaskKind::Load) || (choosesMatch && isYoung(TaskKind::Search)));
}

}  // namespace

bool takeInput(Workbench& bench, InputQueue& queue, Mouse& mouse) {
  bool any = bench.finishTasks();
  bool frameIsFull = false;
  mouse.wheel = 0;
  for (; !queue.empty() && !frameIsFull && !bench.closing(); any = true) {
    const auto* next = std::get_if<KeyPress>(&queue.front());
    if (next != nullptr && !typesText(*next)) refreshMatches(bench);
    if (next != nullptr && mustWait(bench, *next)) break;
    mouse.resting = next != nullptr || std::holds_alternative<Typed>(queue.front());
    const std::uint64_t sought = bench.keyboard().finder.sought.buffer.revision();
    std::visit(
        Overloaded{[&](KeyPress key) { routeKey(bench, key); },
                   [&](const Typed& typed) { routeText(bench, typed.text); },
                   [&](const Dropped& file) { bench.notices().report(openFile(bench, file.path)); },
                   [&](MouseMove move) { mouse.position = move.to; },
                   [&](MouseWheel wheel) { mouse.wheel += wheel.notches; },
                   [&](MouseButton change) {
                     mouse.down.at(change.button) = change.down;
                     mouse.shift = change.shift;
                     frameIsFull = true;
                   }},
        queue.front());
    queue.pop_front();
    followSought(bench, sought);
    bench.finishTasks();
  }
  refreshMatches(bench);
  if (bench.run()) refreshWhy(bench);
  return any;
}

}  // namespace moonscope::window
