// Everything that the window shows and the user can change, in parts with one job each. It keeps
// the run in step with the mode and the language. actions/ change it, and the panels draw it.
#pragma once

#include "app/workbench/keyboard.h"
#include "app/workbench/lesson_shelf.h"
#include "app/workbench/mode.h"
#include "app/workbench/notices.h"
#include "app/workbench/open_script.h"
#include "app/workbench/run.h"
#include "app/workbench/running_tasks.h"
#include "app/workbench/storage.h"
#include "core/platform/paths.h"

namespace moonscope::window {

// What a page has in place of the desktop's folders.
struct Browser {
  using Picked = std::function<void(const std::filesystem::path&)>;

  std::function<void(Picked)> pickFile;  // returns at once, and calls back if one is chosen
  std::string address;                   // of the page, up to any #
};

// What the workbench needs of the system around it.
struct Surroundings {
  std::filesystem::path assets;
  Storage storage;
  Clipboard clipboard;
  std::function<void()> wake;  // ends the wait for input, from any thread
  std::function<Result<std::string>(LuaVersion)> findRelease = installedRelease;
  std::optional<Browser> browser;
  std::filesystem::path luaSources = luaSourcesFolder();
};

class Workbench {
 public:
  explicit Workbench(Surroundings given);

  const Surroundings& surroundings() const { return surroundings_; }
  const std::optional<Browser>& browser() const { return surroundings_.browser; }
  Settings& settings() { return settings_; }
  const Settings& settings() const { return settings_; }
  OpenScript& script() { return script_; }
  const OpenScript& script() const { return script_; }
  RunOptions& options() { return options_; }
  const RunOptions& options() const { return options_; }
  Keyboard& keyboard() { return keyboard_; }
  Overlay& overlay() { return overlay_; }
  Notices& notices() { return notices_; }
  // A passing notice, by the key of its words.
  void tell(std::string_view key, const auto&... arguments) {
    notices_.show({text_(key, arguments...)});
  }
  RunningTasks& tasks() { return tasks_; }
  const RunningTasks& tasks() const { return tasks_; }
  // Its full name, or why it cannot be run.
  const Result<std::string>& release(LuaVersion version) const {
    return releases_.at(ordinal(version));
  }

  Result<> loadSettings();
  void saveChangedSettings();

  const Text& text() const { return text_; }
  LessonShelf& shelf() { return lessons_; }
  const std::vector<Lesson>& lessons() const { return lessons_.lessons(); }
  const Lesson* lesson() const { return lessons_.find(script_.key); }  // the one that is open
  void readLessons();
  Result<> setLanguage(Language language);

  const Mode& mode() const { return mode_; }
  // Questions begin or end at once. Another topic or rival shows once it has been recorded.
  void setMode(Mode mode);
  void showTab(Tab tab) { setMode(mode_.withTab(tab)); }

  const std::shared_ptr<Run>& run() const { return run_; }  // null until something has run
  void showRun(std::shared_ptr<Run> run);
  void dropRun();
  void retell();  // after the language, the topic or the script's name has changed
  bool stale() const { return run_ && run_->script != script_.editor.bytes(); }
  Editor& shownSource();  // the script, or the file that this step is in
  SourceId shownSourceId() const;
  // Of a side's step. None while it is turned off, or would give an answer away.
  std::optional<Result<SourceView>> cSource(std::size_t side);

  LibraryTables library() const { return library_; }
  void showLibrary(LibraryTables library);

  bool presenting() const { return presenting_; }
  void startPresenting() { presenting_ = true; }
  void stopPresenting() { presenting_ = false; }
  bool closing() const { return closing_; }
  void close() { closing_ = true; }

  bool finishTasks();  // whether any ended

 private:
  bool asksQuestions() const;
  void watchForQuestions();

  Surroundings surroundings_;
  Settings settings_;
  Settings savedSettings_;
  Text text_;
  LessonShelf lessons_;
  std::vector<Result<std::string>> releases_;
  SourceShelf sources_;
  OpenScript script_;
  RunOptions options_;
  Mode mode_;
  std::shared_ptr<Run> run_;
  LibraryTables library_ = LibraryTables::Hidden;
  bool presenting_ = false;
  bool closing_ = false;
  Keyboard keyboard_;
  Overlay overlay_;
  Notices notices_;
  RunningTasks tasks_;  // last, so that its threads end before the rest goes
};

}  // namespace moonscope::window
