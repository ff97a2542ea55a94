#include "app/workbench/actions/commands.h"

#include <algorithm>
#include <map>
#include <stdexcept>

#include "app/ui/keys.h"
#include "app/workbench/actions/command_menus.h"
#include "app/workbench/actions/documents.h"
#include "app/workbench/actions/editing.h"
#include "app/workbench/actions/exploring.h"
#include "app/workbench/actions/menus.h"
#include "app/workbench/actions/modes.h"
#include "app/workbench/actions/navigation.h"
#include "app/workbench/actions/recording.h"
#include "app/workbench/actions/saving.h"
#include "app/workbench/actions/teach_menu.h"
#include "app/workbench/wording.h"
#include "core/platform/paths.h"

namespace moonscope::window {
namespace {

using Action = std::function<void(Workbench&)>;

constexpr Direction forward = Direction::Forward;
constexpr Direction backward = Direction::Backward;
constexpr Point underToolbar{150, 50};
constexpr float zoomStep = 1.6F;
constexpr float textStep = 0.1F;
constexpr float linesPerScrollKey = 3;

constexpr KeyPress plain(int key) { return {key, 0}; }
constexpr KeyPress shifted(int key) { return {key, keys::shift}; }
constexpr KeyPress control(int key) { return {key, keys::control}; }
constexpr KeyPress controlShift(int key) { return {key, keys::control | keys::shift}; }
constexpr KeyPress withAlt(int key) { return {key, keys::alt}; }

template <class Function, class... Arguments>
Action calling(Function function, Arguments... arguments) {
  return [=](Workbench& bench) { function(bench, arguments...); };
}

// The digits from 1, one for each choice.
template <class Choices, class Choice>
std::vector<Binding> numbered(KeyPress (*keyFor)(int), void (*choose)(Workbench&, Choice),
                              const Choices& choices) {
  std::vector<Binding> bindings;
  bindings.reserve(choices.size());
  int digit = '1';
  for (const Choice choice : choices)
    bindings.push_back({keyFor(digit++), calling(choose, choice)});
  return bindings;
}

Action moving(void (Playback::*move)(Direction), Direction direction) {
  return [=](Workbench& bench) { (bench.run()->playback.*move)(direction); };
}

void jumpToMark(Workbench& bench, Mark mark, Direction direction) {
  chooseTopic(bench, Topic::Tables);
  // "There is none" would answer a question that is still to come.
  if (bench.mode().predicts() && direction == forward) {
    bench.tell("window.hidden_while_predicting");
  } else if (!bench.run()->playback.jump(mark, direction)) {
    bench.tell(direction == forward ? "window.no_later_mark" : "window.no_earlier_mark",
               fmt::arg("mark", markName(bench.text(), mark)));
  }
}

std::vector<Binding> jumps(int key, Mark mark) {
  return {{plain(key), calling(jumpToMark, mark, forward)},
          {shifted(key), calling(jumpToMark, mark, backward)}};
}

void useConsole(Workbench& bench) { bench.keyboard().giveTo(Focus::Console); }

void startSearch(Workbench& bench) {
  if (bench.run()->asking()) return;
  bench.stopPresenting();
  bench.showTab(Tab::Tables);
  chooseTopic(bench, Topic::Tables);
  bench.keyboard().giveTo(Focus::Search);
  bench.keyboard().search.buffer.selectAll();
}

void changeSpeed(Workbench& bench, std::ptrdiff_t change) {
  const auto& speeds = Playback::speeds;
  const auto now = std::lower_bound(speeds.begin(), speeds.end(), bench.settings().speed);
  bench.settings().speed = speeds.at(
      std::clamp<std::ptrdiff_t>(now - speeds.begin() + change, 0, std::ssize(speeds) - 1));
}

void changeTextSize(Workbench& bench, float change) {
  float& size = bench.settings().textSize;
  size = std::clamp(size + change, Settings::smallestText, Settings::largestText);
}

void resetTextSize(Workbench& bench) { bench.settings().textSize = 1; }

void zoomPictures(Workbench& bench, float factor) {
  if (changeBreadth(*bench.run(), factor)) return;
  for (CameraRig& rig : bench.run()->rigs) rig.zoom(factor);
}

void fitPictures(Workbench& bench) {
  bench.run()->explorer.exploration.outlook.breadth = 0;
  for (CameraRig& rig : bench.run()->rigs) rig.fit();
}

// Outside the editor, this is how a console line is taken back, so the picture follows.
void revertAndRun(Workbench& bench, void (TextBuffer::*revert)()) {
  (bench.script().editor.buffer.*revert)();
  if (bench.stale()) runScript(bench, Landing::SamePlace);
}

void togglePresenting(Workbench& bench) {
  bench.presenting() ? bench.stopPresenting() : bench.startPresenting();
  bench.keyboard().stopTyping();
}

void sweepResize(Workbench& bench) { bench.run()->playback.sweep(); }
void showHelp(Workbench& bench) { bench.overlay() = Help{}; }

// Beyond the steps, and behind a lesson's question, lie more of its pages.
void stepForward(Workbench& bench) {
  Run& run = *bench.run();
  const Guide::Page page = run.page();
  const bool hidesStops = page == Guide::Page::Question && run.guide.stopsPassed(run.playback) > 0;
  if (run.playback.atEnd() || page == Guide::Page::Answer || hidesStops)
    return goToStop(bench, forward);
  run.playback.step(forward);
}

void stepBack(Workbench& bench) {
  // Once the task has been tried, its own steps lie behind it.
  if (bench.run()->page() == Guide::Page::Task && bench.run()->guide.route.edits == Edits::None)
    return goToStop(bench, backward);
  bench.run()->playback.step(backward);
}

// A clicker has no other key to go on with.
void clickerForward(Workbench& bench) {
  bench.run()->asking() ? answer(bench, std::nullopt) : stepForward(bench);
}

void playOrPause(Workbench& bench) {
  Playback& playback = bench.run()->playback;
  playback.playing() ? playback.pause() : playback.play();
}

void zoomToAction(Workbench& bench) {
  for (CameraRig& rig : bench.run()->rigs) rig.zoomToFocus();
}

void askToOpen(Workbench& bench) {
  chooseFile(bench, bench.text()["window.open"], {},
             [&](const auto& path) { return openFile(bench, path); });
}

void runAndStep(Workbench& bench) {
  bench.keyboard().giveTo(Focus::Picture);
  runScript(bench);
}

void backOut(Workbench& bench) {
  if (Task* loading = bench.tasks().find(TaskKind::Load)) return loading->stop();
  Finder& finder = bench.keyboard().finder;
  if (finder.shown != Finder::Shown::Nothing && bench.keyboard().focus() == Focus::Script)
    return finder.close();
  if (bench.keyboard().stopTyping()) return;
  if (bench.notices().current()) return bench.notices().dismiss();
  if (bench.run() && backOutOfGraph(bench)) return;
  if (bench.presenting()) return bench.stopPresenting();
  if (bench.mode().tab() == Tab::Profile) bench.showTab(Tab::Tables);
}

void toggleTheme(Workbench& bench) {
  using enum scene::ThemeName;
  bench.settings().theme = bench.settings().theme == Dark ? Light : Dark;
}

void toggleSource(Workbench& bench) {
  bench.settings().showsSource = !bench.settings().showsSource;
}

void scrollSource(Workbench& bench, float lines) {
  if (!bench.settings().showsSource) return;
  for (SourceReader& reader : bench.run()->readers) reader.unscrolled += lines;
}

void toggleProfile(Workbench& bench) {
  if (bench.mode().predicts()) {
    bench.tell("window.hidden_while_predicting");
  } else {
    chooseTopic(bench, Topic::Tables);
    bench.showTab(bench.mode().tab() == Tab::Profile ? Tab::Tables : Tab::Profile);
  }
}

std::vector<CommandEntry> steppingCommands() {
  using enum Needs;
  return {
      {Command::StepForward,
       "window.step_forward",
       ARun,
       {{plain(keys::right), stepForward}, {plain(keys::pageDown), clickerForward}}},
      {Command::StepBack,
       "window.step_back",
       ARun,
       {{plain(keys::left), stepBack}, {plain(keys::pageUp), stepBack}}},
      {Command::StepOver,
       "window.step_over",
       ARun,
       {{plain(keys::down), moving(&Playback::stepOver, forward)},
        {plain(keys::up), moving(&Playback::stepOver, backward)}}},
      {Command::ToStart,
       "window.to_start",
       ARun,
       {{plain(keys::home), moving(&Playback::toEnd, backward)}}},
      {Command::ToEnd,
       "window.to_end",
       ARun,
       {{plain(keys::end), moving(&Playback::toEnd, forward)}}},
      {Command::Play, "window.play", ARun, {{plain(' '), playOrPause}}},
      {Command::ChangeSpeed,
       "window.change_speed",
       ARun,
       {{plain('['), calling(changeSpeed, -1)}, {plain(']'), calling(changeSpeed, 1)}}},
      {Command::NextRehash, "window.next_rehash", ARun, jumps('R', Mark::Rehash)},
      {Command::NextCollision, "window.next_collision", ARun, jumps('C', Mark::Collision)},
      {Command::NextRelocation, "window.next_relocation", ARun, jumps('M', Mark::Relocation)},
      {Command::GoToStop,
       "window.go_to_stop",
       ARun,
       {{plain('N'), calling(goToStop, forward)}, {shifted('N'), calling(goToStop, backward)}}},
      {Command::AddStop, "lesson.stop_key", ARun, {{plain('A'), askForStop}}},
      {Command::Sweep, "window.sweep", ARun, {{plain('S'), sweepResize}}},
  };
}

std::vector<CommandEntry> scriptCommands() {
  using enum Needs;
  return {
      {Command::Run,
       "window.run",
       Nothing,
       {{plain(keys::f5), runAndStep}, {control(keys::enter), runAndStep}}},
      {Command::EditScript, "window.edit_script", Nothing, {{control('E'), editScript}}},
      {Command::UseConsole, "window.use_console", Nothing, {{control('L'), useConsole}}},
      {Command::BackOut, "window.back_out", Nothing, {{plain(keys::escape), backOut}}},
      {Command::Undo,
       "window.undo",
       Nothing,
       {{control('Z'), calling(revertAndRun, &TextBuffer::undo)},
        {control('Y'), calling(revertAndRun, &TextBuffer::redo)}}},
      {Command::ChooseVersion, "window.choose_version", Nothing,
       numbered(control, chooseVersion, allVersions)},
      {Command::RunOptions, "window.run_options", Nothing, {{control(','), openRunOptions}}},
      {Command::Compare,
       "window.compare",
       Nothing,
       {{control('K'),
         [](Workbench& bench) { openCompareMenu(bench, bench.keyboard().compareMenuAt); }}}},
      {Command::Lessons,
       "window.lessons",
       Nothing,
       {{plain(keys::f2), calling(openLessonsMenu, underToolbar)}}},
      {Command::Teach,
       "lesson.teach",
       Nothing,
       {{plain(keys::f4), calling(openTeachMenu, underToolbar)}}},
      {Command::OpenMenu,
       "window.open_menu",
       Nothing,
       {{plain(keys::f8), calling(openFileMenu, underToolbar)},
        {plain(keys::f9), calling(openViewMenu, underToolbar)}}},
      {Command::New, "window.new", Nothing, {{control('N'), openBlank}}},
      {Command::Open, "window.open", Nothing, {{control('O'), askToOpen}}},
      {Command::Save, "window.save", Nothing, {{control('S'), saveScript}}},
      {Command::SaveAs, "window.save_as", Nothing, {{controlShift('S'), saveUnderNewName}}},
      {Command::Export,
       "window.export",
       ARun,
       {{controlShift('E'), calling(openExportMenu, underToolbar)}}},
      {Command::Quit, "window.quit", Nothing, {{control('Q'), quit}}},
  };
}

std::vector<CommandEntry> editorCommands() {
  using enum Needs;
  const auto inScript = [](KeyPress key) { return Binding{key, calling(pressInScript, key)}; };
  return {
      {Command::Find,
       "editor.find",
       Typing,
       {{control('F'), calling(openFinder, Finder::Shown::Find)}}},
      {Command::FindAgain,
       "editor.find_again",
       Nothing,
       {{plain(keys::f3), calling(findAgain, forward)},
        {shifted(keys::f3), calling(findAgain, backward)}}},
      {Command::MatchCase, "editor.match_case", Typing, {{withAlt('C'), toggleMatchCase}}},
      {Command::Replace,
       "editor.replace",
       Nothing,
       {{control('H'), calling(openFinder, Finder::Shown::FindAndReplace)}}},
      {Command::ReplaceAll, "editor.replace_all", Typing, {{withAlt('A'), replaceEveryMatch}}},
      {Command::GoToLine, "editor.go_to_line", Nothing, {{control('G'), askForLine}}},
      {Command::Comment, "editor.comment", Typing, {{control('/'), commentLines}}},
      {Command::Indent,
       "editor.indenting",
       Typing,
       {inScript(plain(keys::tab)), inScript(shifted(keys::tab))}},
      {Command::TurnPage,
       "editor.paging",
       Typing,
       {inScript(plain(keys::pageDown)), inScript(plain(keys::pageUp))}},
      {Command::ScriptMenu,
       "editor.menu",
       Typing,
       {{shifted(keys::f10), calling(openScriptMenu, underToolbar)}}},
  };
}

std::vector<CommandEntry> objectCommands() {
  using enum Needs;
  return {
      {Command::SelectObject,
       "graph.select",
       ARun,
       {{plain('O'), calling(selectNextObject, forward)},
        {shifted('O'), calling(selectNextObject, backward)}}},
      {Command::ExploreObject, "graph.explore", ARun, {{plain('E'), exploreSelection}}},
      {Command::ExploreBack, "graph.go_back", ARun, {{plain(keys::backspace), goBackInGraph}}},
      {Command::UnfoldObject, "graph.unfold", ARun, {{plain('U'), unfoldSelection}}},
      {Command::OpenObject,
       "graph.open_table",
       ARun,
       {{plain(keys::enter), calling(openSelection, underToolbar)}}},
      {Command::ObjectMenu,
       "graph.menu",
       ARun,
       {{shifted(keys::enter), calling(openObjectMenu, underToolbar)}}},
  };
}

std::vector<CommandEntry> viewCommands() {
  using enum Needs;
  return {
      {Command::Present,
       "window.present",
       Nothing,
       {{plain('P'), togglePresenting}, {plain(keys::f11), togglePresenting}}},
      {Command::Predict, "window.predict", Nothing, {{plain('Q'), togglePredicting}}},
      {Command::ShowSource, "listing.toggle", Nothing, {{plain('V'), toggleSource}}},
      {Command::ScrollSource,
       "listing.scroll",
       ARun,
       {{shifted(keys::down), calling(scrollSource, linesPerScrollKey)},
        {shifted(keys::up), calling(scrollSource, -linesPerScrollKey)}}},
      {Command::ChooseTopic, "window.choose_topic", ARun, numbered(plain, chooseTopic, allTopics)},
      {Command::Profile, "window.profile", ARun, {{control('P'), toggleProfile}}},
      {Command::Search, "window.search", ARun, {{control('F'), startSearch}}},
      {Command::ZoomIn, "window.zoom_in", ARun, {{plain('='), calling(zoomPictures, zoomStep)}}},
      {Command::ZoomOut,
       "window.zoom_out",
       ARun,
       {{plain('-'), calling(zoomPictures, 1 / zoomStep)}}},
      {Command::Fit, "window.fit", ARun, {{plain('F'), fitPictures}}},
      {Command::ZoomToAction, "window.zoom_to_action", ARun, {{plain('Z'), zoomToAction}}},
      {Command::SwitchTheme, "window.switch_theme", Nothing, {{plain('T'), toggleTheme}}},
      {Command::LargerText,
       "window.larger_text",
       Nothing,
       {{control('='), calling(changeTextSize, textStep)}}},
      {Command::SmallerText,
       "window.smaller_text",
       Nothing,
       {{control('-'), calling(changeTextSize, -textStep)}}},
      {Command::NormalText, "window.normal_text", Nothing, {{control('0'), resetTextSize}}},
      {Command::Help, "window.help", Nothing, {{plain(keys::f1), showHelp}}},
  };
}

// A browser keeps its keys for tabs, the address, history, searching, reloading, printing and zoom.
// A command that has no key left is in a menu.
std::vector<Binding> clearOfBrowser(const std::vector<Binding>& bindings) {
  std::vector<Binding> kept;
  for (Binding binding : bindings) {
    KeyPress& key = binding.key;
    const auto isControlOf = [&key](std::string_view letters) {
      return hasControl(key) && key.key < keys::escape &&
             letters.find(convert<char>(key.key)) != letters.npos;
    };
    if (isControlOf("EGHKLNP,")) key.modifiers ^= keys::control | keys::alt;
    if (isControlOf("12345")) key.modifiers = keys::alt | keys::shift;
    if (key.key == keys::f3) key = {'J', key.modifiers | keys::alt};
    if (isControlOf("=-0Q") || key.key == keys::f5 || key.key == keys::f11) continue;
    kept.push_back(binding);
  }
  return kept;
}

std::vector<CommandGroup> groupsForVenue() {
  std::vector<CommandGroup> groups{{"window.stepping", steppingCommands()},
                                   {"window.script", scriptCommands()},
                                   {"editor.keys", editorCommands()},
                                   {"graph.keys", objectCommands(), true},
                                   {"window.view", viewCommands()}};
  for (CommandGroup& group : groups) {
    for (CommandEntry& entry : group.entries) {
      entry.action = entry.bindings.front().action;
      if (venue() != Venue::Desktop) entry.bindings = clearOfBrowser(entry.bindings);
    }
  }
  return groups;
}

const Binding* bindingOf(KeyPress key, Needs needs) {
  for (const CommandGroup& group : commandGroups()) {
    for (const CommandEntry& entry : group.entries) {
      for (const Binding& binding : entry.bindings) {
        if (entry.needs == needs && binding.key == key) return &binding;
      }
    }
  }
  return nullptr;
}

constexpr std::array needsByPrecedence{Needs::Typing, Needs::ARun, Needs::Nothing};

bool isMet(Workbench& bench, Needs needs) {
  if (needs == Needs::Typing) return bench.keyboard().focus() == Focus::Script;
  return needs == Needs::Nothing || bench.run();
}

}  // namespace

const std::vector<CommandGroup>& commandGroups() {
  static const std::vector<CommandGroup> groups = groupsForVenue();
  return groups;
}

const CommandEntry& entryOf(Command command) {
  for (const CommandGroup& group : commandGroups()) {
    for (const CommandEntry& entry : group.entries) {
      if (entry.command == command) return entry;
    }
  }
  throw std::logic_error(fmt::format("command {} has no entry", ordinal(command)));
}

std::string keyName(KeyPress key) {
  static const std::map<int, std::string> names{
      {keys::right, "→"},     {keys::left, "←"},
      {keys::up, "↑"},        {keys::down, "↓"},
      {keys::home, "Home"},   {keys::end, "End"},
      {keys::pageUp, "PgUp"}, {' ', "Space"},
      {keys::enter, "Enter"}, {keys::pageDown, "PgDn"},
      {keys::escape, "Esc"},  {'=', "+"},
      {keys::tab, "Tab"},     {keys::backspace, "Backspace"}};
  const std::string name = names.contains(key.key) ? names.at(key.key)
                           : key.key >= keys::f1   ? fmt::format("F{}", key.key - keys::f1 + 1)
                                                   : std::string(1, convert<char>(key.key));
  const bool mac = venue() == Venue::MacBrowser;
  return fmt::format("{}{}{}{}", hasControl(key) ? (mac ? "Cmd+" : "Ctrl+") : "",
                     hasAlt(key) ? (mac ? "Ctrl+" : "Alt+") : "", hasShift(key) ? "Shift+" : "",
                     name);
}

std::string keyHint(Command command) {
  const std::vector<Binding>& bindings = entryOf(command).bindings;
  return bindings.empty() ? "" : keyName(bindings.front().key);
}

void perform(Workbench& bench, Command command) {
  const CommandEntry& entry = entryOf(command);
  if (isMet(bench, entry.needs)) entry.action(bench);
}

bool performFor(Workbench& bench, KeyPress key) {
  for (const Needs needs : needsByPrecedence) {
    const Binding* binding = bindingOf(key, needs);
    if (binding == nullptr || !isMet(bench, needs)) continue;
    binding->action(bench);
    return true;
  }
  return false;
}

bool isCommandKey(KeyPress key) {
  return std::ranges::any_of(needsByPrecedence,
                             [key](Needs needs) { return bindingOf(key, needs) != nullptr; });
}

}  // namespace moonscope::window
