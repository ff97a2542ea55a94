// Everything that the window shows and the user can change, with no drawing in it.
// documents.h, saving.h, running.h, commands.h and menus.h act on it; the panels draw it.
#pragma once

#include <chrono>

#include "app/workbench/launch.h"
#include "app/workbench/overlays.h"
#include "app/workbench/run.h"
#include "app/workbench/storage.h"
#include "app/workbench/task.h"

namespace moonscope::window {

// What the workbench needs of the system around it.
struct Surroundings {
  std::filesystem::path assets;
  Storage storage;
  Clipboard clipboard;
  std::function<void()> wake;  // ends the wait for input, from any thread
};

// The script in the editor: a file, a lesson, the example, or the script inside a trace.
struct Sheet {
  bool edited() const { return editor.bytes() != original; }

  std::string key;  // names its draft
  std::string name;
  std::filesystem::path file;  // empty if it has none
  bool isTrace = false;        // so the script is never saved over the file
  std::filesystem::file_time_type fileTime;
  std::string original;  // as the file was last read or saved
  std::string base;      // the fingerprint of the text that the edits began from
  Editor editor{Editing::Lines};
  HeldDraft draft;
  std::uint64_t draftedRevision = 0;
};

// The other side of a comparison. What it leaves out is the same as on the first side.
struct Rival {
  std::optional<LuaVersion> version;
  std::optional<Script> script;
};

struct Notice {
  enum class Kind : std::uint8_t { Passing, Lasting, Problem };

  std::string message;
  Kind kind = Kind::Passing;
  std::optional<MenuItem> offer;
  std::chrono::steady_clock::time_point since = std::chrono::steady_clock::now();
};

enum class Focus : std::uint8_t { Picture, Script, Console, Search, Answer };
enum class Tab : std::uint8_t { Tables, Output, Profile };
// One task of each kind runs at a time; a new one replaces the old.
enum class Job : std::uint8_t { Load, Export, Profile, Seek, Search };

struct Workbench {
  static Result<std::shared_ptr<Workbench>> create(Surroundings surroundings, const Launch& launch);
  explicit Workbench(Surroundings given);
  ~Workbench();

  const Lesson* lesson() const;
  bool stale() const { return run && run->script != sheet.editor.bytes(); }
  std::string title() const;
  Editor& shownSource();  // the script, or the file that this step is in
  SourceId shownSourceId() const;

  Result<> setLanguage(Language language);
  void retell();  // after the language or the run has changed
  void report(const Result<>& result);

  // `work` runs on another thread, and what it returns runs on this one.
  void start(Job job, std::string label, Task::Work work);
  void abandon(Job job) { tasks[ordinal(job)].reset(); }
  Task* task(Job job) const { return tasks[ordinal(job)].get(); }
  bool finishTasks();  // whether any ended

  void advance(double seconds);
  double secondsOfRest() const;
  // About twice a second, and at the end: saves what would be lost, and notices outside edits.
  // Whether there is something new to draw.
  bool tidy();

  Surroundings surroundings;
  Settings settings;
  Settings savedSettings;
  Text text;
  std::vector<Lesson> lessons;
  std::vector<Result<std::string>> releases;  // by ordinal(LuaVersion)

  Sheet sheet;
  RunOptions options;
  Topic topic = Topic::Tables;  // the one to record and show
  std::optional<Rival> rival;
  std::shared_ptr<Run> run;  // null until something has run

  bool predicting = false;
  bool presenting = false;
  bool showsLibrary = false;
  bool closing = false;
  Focus focus = Focus::Picture;
  Tab tab = Tab::Tables;
  Editor console;
  Editor searchField;
  Editor answerField;
  bool keyWasCommand = false;  // so the character that it also types is dropped
  Overlay overlay;
  std::optional<Notice> notice;

  // In this order, so that the tasks are told to stop before their threads are awaited.
  TaskThreads threads;
  std::array<std::shared_ptr<Task>, ordinal(Job::Search) + 1> tasks;
};

}  // namespace moonscope::window
