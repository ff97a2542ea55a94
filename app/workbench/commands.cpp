#include "app/workbench/commands.h"

#include <GLFW/glfw3.h>

#include <stdexcept>

#include "app/workbench/documents.h"
#include "app/workbench/menus.h"
#include "app/workbench/running.h"
#include "app/workbench/saving.h"
#include "app/workbench/task.h"
#include "app/workbench/topics.h"

namespace moonscope::window {
namespace {

constexpr Direction forward = Direction::Forward;
constexpr Direction backward = Direction::Backward;

constexpr KeyPress plain(int key) { return {key, 0}; }
constexpr KeyPress shifted(int key) { return {key, GLFW_MOD_SHIFT}; }
constexpr KeyPress withControl(int key, int more = 0) { return {key, GLFW_MOD_CONTROL | more}; }

template <void (Playback::*Move)(Direction), Direction Way>
void moveCursor(Workbench& bench) {
  (bench.run->playback.*Move)(Way);
}

template <Mark Kind, Direction Way>
void jumpToMark(Workbench& bench) {
  chooseTopic(bench, Topic::Tables);
  // "There is none" would answer a question that is still to come.
  if (bench.predicting && Way == forward) {
    bench.notice = Notice{bench.text["window.hidden_while_predicting"]};
  } else if (!bench.run->playback.jump(Kind, Way)) {
    bench.notice =
        Notice{bench.text[Way == forward ? "window.no_later_mark" : "window.no_earlier_mark"]};
  }
}

template <LuaVersion Version>
void switchVersion(Workbench& bench) {
  chooseVersion(bench, Version);
}

template <Topic Shown>
void switchTopic(Workbench& bench) {
  chooseTopic(bench, Shown);
}

template <Focus Target>
void focusOn(Workbench& bench) {
  if (Target == Focus::Search && bench.run->asking()) return;
  if (Target != Focus::Console) bench.presenting = false;
  if (Target == Focus::Search) {
    bench.tab = Tab::Tables;
    chooseTopic(bench, Topic::Tables);
  }
  bench.focus = Target;
  bench.searchField.buffer.selectAll();
}

// A clicker has no other key to go on with.
void clickerForward(Workbench& bench) {
  if (bench.run->asking()) return answer(bench, std::nullopt);
  if (bench.run->playback.atEnd() || bench.run->questionHidesStop())
    return goToStop(bench, forward);
  bench.run->playback.step(forward);
}

void playOrPause(Workbench& bench) {
  Playback& playback = bench.run->playback;
  playback.playing() ? playback.pause() : playback.play();
}

template <int Change>
void changeSpeed(Workbench& bench) {
  const auto& speeds = Playback::speeds;
  const auto now = std::lower_bound(speeds.begin(), speeds.end(), bench.settings.speed);
  bench.settings.speed =
      speeds.at(std::clamp(now - speeds.begin() + Change, 0L, std::ssize(speeds) - 1));
}

template <int Tenths>
void changeTextSize(Workbench& bench) {
  float& size = bench.settings.textSize;
  size = Tenths == 0
             ? 1
             : std::clamp(size + Tenths / 10.0F, Settings::smallestText, Settings::largestText);
}

template <int Change>
void zoomPictures(Workbench& bench) {
  for (CameraRig& rig : bench.run->rigs)
    Change == 0 ? rig.fit() : rig.zoom(Change > 0 ? 1.6F : 1 / 1.6F);
}

void zoomToAction(Workbench& bench) {
  for (CameraRig& rig : bench.run->rigs) rig.zoomToFocus();
}

void askToOpen(Workbench& bench) {
  chooseFile(bench, bench.text["window.open"], {},
             [&](const auto& path) { return openFile(bench, path); });
}

void runAndStep(Workbench& bench) {
  bench.focus = Focus::Picture;
  runScript(bench);
}

// Outside the editor, this is how a console line is taken back, so the picture follows.
template <void (TextBuffer::*Revert)()>
void revertAndRun(Workbench& bench) {
  (bench.sheet.editor.buffer.*Revert)();
  if (bench.stale()) runScript(bench, Landing::SamePlace);
}

void backOut(Workbench& bench) {
  if (Task* loading = bench.task(Job::Load)) {
    loading->stop();
  } else if (bench.focus != Focus::Picture && bench.focus != Focus::Answer) {
    bench.focus = Focus::Picture;
  } else if (bench.notice) {
    bench.notice.reset();
  } else if (bench.presenting) {
    bench.presenting = false;
  } else if (bench.tab == Tab::Profile) {
    bench.tab = Tab::Tables;
  }
}

void togglePresenting(Workbench& bench) {
  bench.presenting = !bench.presenting;
  if (bench.focus != Focus::Answer) bench.focus = Focus::Picture;
}

void toggleTheme(Workbench& bench) {
  using enum scene::ThemeName;
  bench.settings.theme = bench.settings.theme == Dark ? Light : Dark;
}

void toggleProfile(Workbench& bench) {
  if (bench.predicting) {
    bench.notice = Notice{bench.text["window.hidden_while_predicting"]};
  } else {
    bench.tab = bench.tab == Tab::Profile ? Tab::Tables : Tab::Profile;
    chooseTopic(bench, Topic::Tables);
  }
}

std::vector<Command> needingRun(std::vector<Command> commands) {
  for (Command& command : commands) command.needsRun = true;
  return commands;
}

std::vector<Command> steppingCommands() {
  using enum Mark;
  return needingRun({
      {"window.step_forward", plain(GLFW_KEY_RIGHT), moveCursor<&Playback::step, forward>},
      {"window.step_forward", plain(GLFW_KEY_PAGE_DOWN), clickerForward},
      {"window.step_back", plain(GLFW_KEY_LEFT), moveCursor<&Playback::step, backward>},
      {"window.step_back", plain(GLFW_KEY_PAGE_UP), moveCursor<&Playback::step, backward>},
      {"window.step_over", plain(GLFW_KEY_DOWN), moveCursor<&Playback::stepOver, forward>},
      {"window.step_over", plain(GLFW_KEY_UP), moveCursor<&Playback::stepOver, backward>},
      {"window.to_start", plain(GLFW_KEY_HOME), moveCursor<&Playback::toEnd, backward>},
      {"window.to_end", plain(GLFW_KEY_END), moveCursor<&Playback::toEnd, forward>},
      {"window.play", plain(GLFW_KEY_SPACE), playOrPause},
      {"window.change_speed", plain(GLFW_KEY_LEFT_BRACKET), changeSpeed<-1>},
      {"window.change_speed", plain(GLFW_KEY_RIGHT_BRACKET), changeSpeed<1>},
      {"window.next_rehash", plain(GLFW_KEY_R), jumpToMark<Rehash, forward>},
      {"window.next_rehash", shifted(GLFW_KEY_R), jumpToMark<Rehash, backward>},
      {"window.next_collision", plain(GLFW_KEY_C), jumpToMark<Collision, forward>},
      {"window.next_collision", shifted(GLFW_KEY_C), jumpToMark<Collision, backward>},
      {"window.next_relocation", plain(GLFW_KEY_M), jumpToMark<Relocation, forward>},
      {"window.next_relocation", shifted(GLFW_KEY_M), jumpToMark<Relocation, backward>},
      {"window.go_to_stop", plain(GLFW_KEY_N), [](Workbench& bench) { goToStop(bench, forward); }},
      {"window.go_to_stop", shifted(GLFW_KEY_N),
       [](Workbench& bench) { goToStop(bench, backward); }},
      {"window.sweep", plain(GLFW_KEY_S), [](Workbench& bench) { bench.run->playback.sweep(); }},
  });
}

std::vector<Command> scriptCommands() {
  using enum LuaVersion;
  return {
      {"window.run", plain(GLFW_KEY_F5), runAndStep},
      {"window.run", withControl(GLFW_KEY_ENTER), runAndStep},
      {"window.edit_script", withControl(GLFW_KEY_E), focusOn<Focus::Script>},
      {"window.use_console", withControl(GLFW_KEY_L), focusOn<Focus::Console>},
      {"window.back_out", plain(GLFW_KEY_ESCAPE), backOut},
      {"window.undo", withControl(GLFW_KEY_Z), revertAndRun<&TextBuffer::undo>},
      {"window.undo", withControl(GLFW_KEY_Y), revertAndRun<&TextBuffer::redo>},
      {"window.choose_version", withControl(GLFW_KEY_1), switchVersion<Lua51>},
      {"window.choose_version", withControl(GLFW_KEY_2), switchVersion<Lua52>},
      {"window.choose_version", withControl(GLFW_KEY_3), switchVersion<Lua53>},
      {"window.choose_version", withControl(GLFW_KEY_4), switchVersion<Lua54>},
      {"window.choose_version", withControl(GLFW_KEY_5), switchVersion<Lua55>},
      {"window.run_options", withControl(GLFW_KEY_COMMA), openRunOptions},
      {"window.compare", withControl(GLFW_KEY_K), [](Workbench& bench) { openCompareMenu(bench); }},
      {"window.lessons", plain(GLFW_KEY_F2), [](Workbench& bench) { openLessonsMenu(bench); }},
      {"window.new", withControl(GLFW_KEY_N), openBlank},
      {"window.open", withControl(GLFW_KEY_O), askToOpen},
      {"window.save", withControl(GLFW_KEY_S), saveSheet},
      {"window.save_as", withControl(GLFW_KEY_S, GLFW_MOD_SHIFT), saveUnderNewName},
      {"window.export", withControl(GLFW_KEY_E, GLFW_MOD_SHIFT),
       [](Workbench& bench) { openExportMenu(bench); }, true},
      {"window.quit", withControl(GLFW_KEY_Q), quit},
  };
}

std::vector<Command> viewCommands() {
  return {
      {"window.present", plain(GLFW_KEY_P), togglePresenting},
      {"window.present", plain(GLFW_KEY_F11), togglePresenting},
      {"window.predict", plain(GLFW_KEY_Q),
       [](Workbench& bench) { setPredicting(bench, !bench.predicting); }},
      {"window.choose_topic", plain(GLFW_KEY_1), switchTopic<Topic::Tables>, true},
      {"window.choose_topic", plain(GLFW_KEY_2), switchTopic<Topic::Values>, true},
      {"window.choose_topic", plain(GLFW_KEY_3), switchTopic<Topic::Strings>, true},
      {"window.choose_topic", plain(GLFW_KEY_4), switchTopic<Topic::Closures>, true},
      {"window.choose_topic", plain(GLFW_KEY_5), switchTopic<Topic::Stack>, true},
      {"window.choose_topic", plain(GLFW_KEY_6), switchTopic<Topic::Gc>, true},
      {"window.profile", withControl(GLFW_KEY_P), toggleProfile, true},
      {"window.search", withControl(GLFW_KEY_F), focusOn<Focus::Search>, true},
      {"window.zoom_in", plain(GLFW_KEY_EQUAL), zoomPictures<1>, true},
      {"window.zoom_out", plain(GLFW_KEY_MINUS), zoomPictures<-1>, true},
      {"window.fit", plain(GLFW_KEY_F), zoomPictures<0>, true},
      {"window.zoom_to_action", plain(GLFW_KEY_Z), zoomToAction, true},
      {"window.switch_theme", plain(GLFW_KEY_T), toggleTheme},
      {"window.larger_text", withControl(GLFW_KEY_EQUAL), changeTextSize<1>},
      {"window.smaller_text", withControl(GLFW_KEY_MINUS), changeTextSize<-1>},
      {"window.normal_text", withControl(GLFW_KEY_0), changeTextSize<0>},
      {"window.help", plain(GLFW_KEY_F1), [](Workbench& bench) { bench.overlay = Help{}; }},
  };
}

const Command& commandNamed(std::string_view name) {
  for (const CommandGroup& group : commandGroups()) {
    for (const Command& command : group.commands) {
      if (command.name == name) return command;
    }
  }
  throw std::logic_error(fmt::format("no command {}", name));
}

}  // namespace

const std::vector<CommandGroup>& commandGroups() {
  static const std::vector<CommandGroup> groups{{"window.stepping", steppingCommands()},
                                                {"window.script", scriptCommands()},
                                                {"window.view", viewCommands()}};
  return groups;
}

std::string keyName(KeyPress key) {
  static const std::map<int, std::string> names{
      {GLFW_KEY_RIGHT, "→"},        {GLFW_KEY_LEFT, "←"},      {GLFW_KEY_UP, "↑"},
      {GLFW_KEY_DOWN, "↓"},         {GLFW_KEY_HOME, "Home"},   {GLFW_KEY_END, "End"},
      {GLFW_KEY_PAGE_UP, "PgUp"},   {GLFW_KEY_SPACE, "Space"}, {GLFW_KEY_ENTER, "Enter"},
      {GLFW_KEY_PAGE_DOWN, "PgDn"}, {GLFW_KEY_ESCAPE, "Esc"},  {GLFW_KEY_EQUAL, "+"}};
  const std::string name = names.contains(key.key)  ? names.at(key.key)
                           : key.key >= GLFW_KEY_F1 ? fmt::format("F{}", key.key - GLFW_KEY_F1 + 1)
                                                    : std::string(1, convert<char>(key.key));
  return fmt::format("{}{}{}", (key.modifiers & GLFW_MOD_CONTROL) != 0 ? "Ctrl+" : "",
                     (key.modifiers & GLFW_MOD_SHIFT) != 0 ? "Shift+" : "", name);
}

void perform(Workbench& bench, std::string_view name) {
  const Command& command = commandNamed(name);
  if (bench.run || !command.needsRun) command.action(bench);
}

std::string keyHint(std::string_view name) { return keyName(commandNamed(name).key); }

}  // namespace moonscope::window
