#include "app/workbench/actions/own_lessons.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "app/workbench/actions/opening.h"
#include "app/workbench/actions/recording.h"
#include "app/workbench/actions/saving.h"
#include "core/explain/lessons/lesson_check.h"
#include "core/platform/files.h"
#include "core/text/file_name.h"

namespace moonscope::window {
namespace {

namespace fs = std::filesystem;

Result<> writeNotes(const fs::path& file, const LessonWriter& writer, LessonWriter::Script where) {
  const Result<std::string> notes = writer.notes(where);
  if (!notes) return notes.failure();
  return writeBytes(file, *notes);
}

// The editor and the run stay as they are.
Result<> adoptSaved(Workbench& bench, const fs::path& file) {
  const Result<Lesson> lesson = bench.shelf().read(file, bench.text().language());
  if (!lesson) return lesson.failure();
  OpenScript& script = bench.script();
  Drafts::remove(script.draft);
  script.key = keyOf(*lesson);
  script.name = lesson->scriptName();
  script.file.clear();
  script.isTrace = false;
  script.fileTime = timeOf(*lesson);
  script.original = lesson->script;
  script.base = fingerprintOf(script.original);
  bench.readLessons();
  if (reportLessonFaults(bench)) return {};
  if (const auto count = std::ranges::count(lesson->stops, true, &LessonStop::isUnconfirmed)) {
    bench.notices().show({bench.text().counted("lesson.to_confirm", count), Notice::Kind::Problem});
    return {};
  }
  bench.browser() ? bench.tell("lesson.kept_in_browser")
                  : bench.tell("window.saved", fmt::arg("file", file.string()));
  return {};
}

bool hasChangedOnDisk(const Lesson& lesson, const LessonWriter& writer, const OpenScript& script) {
  return bytesOnDisk(lesson.file) != writer.notesAtFirst() ||
         (!lesson.isOneFile() && bytesOnDisk(lesson.scriptFile) != script.original);
}

}  // namespace

fs::file_time_type timeOf(const Lesson& lesson) {
  return std::max(timeOf(lesson.file), timeOf(lesson.scriptFile));
}

LessonWriter writerFor(const Workbench& bench) {
  LessonWriter writer{*bench.lesson(), bench.text().language()};
  const Run* run = bench.run().get();
  writer.setScript(bench.script().editor.bytes(),
                   run != nullptr && run->lessonTrace && !bench.stale()
                       ? stopsUntouched(*bench.lesson(), run->trace, run->lessonTrace, bench.text())
                       : std::vector<std::size_t>{});
  return writer;
}

Result<> saveNewLesson(Workbench& bench, LessonWriter writer, const std::string& title) {
  const bool usesModules = bench.run() && bench.run()->usesModules();
  const fs::path folder =
      usesModules && !bench.browser() ? bench.script().folder : bench.shelf().personalFolder();
  std::error_code ignored;  // writing says why
  fs::create_directories(folder, ignored);
  const std::string stem = fileNameFor(title, "lesson");
  fs::path file = folder / (stem + ".json");
  for (int number = 2; fs::exists(file, ignored); ++number)
    file = folder / fmt::format("{}-{}.json", stem, number);
  writer.setScript(bench.script().editor.bytes());
  if (Result<> written = writeNotes(file, writer, LessonWriter::Script::Inside); !written)
    return written;
  Result<> adopted = adoptSaved(bench, file);
  if (adopted && usesModules) {
    bench.notices().show(
        {bench.text()(bench.browser() ? "lesson.without_modules" : "lesson.beside_modules",
                      fmt::arg("file", file.string())),
         Notice::Kind::Lasting});
  }
  return adopted;
}

Result<> saveLesson(Workbench& bench, LessonWriter writer) {
  const Lesson lesson = *bench.lesson();
  const bool isKept = bench.browser() ? lesson.file.parent_path() == bench.shelf().personalFolder()
                                      : isUsersOwn(lesson);
  if (!isKept) return saveNewLesson(bench, std::move(writer), withoutMarks(lesson.title));
  // Neither the other program's text nor the user's is lost.
  if (hasChangedOnDisk(lesson, writer, bench.script())) {
    Result<> saved = saveNewLesson(bench, std::move(writer), withoutMarks(lesson.title));
    if (!saved) return saved;
    bench.notices().show({bench.text()("lesson.saved_aside", fmt::arg("file", lesson.file.string()),
                                       fmt::arg("copy", bench.lesson()->file.string())),
                          Notice::Kind::Problem});
    return {};
  }
  using enum LessonWriter::Script;
  Result<> written;
  if (!lesson.isOneFile() && bench.script().edited())
    written = writeBytes(lesson.scriptFile, writer.script());
  if (written) written = writeNotes(lesson.file, writer, lesson.isOneFile() ? Inside : Beside);
  return written ? adoptSaved(bench, lesson.file) : written;
}

void saveLessonScript(Workbench& bench) {
  const Lesson lesson = *bench.lesson();
  const std::string script = bench.script().editor.bytes();
  if (ScriptChanges{lesson.script, script}.edits() != Edits::Changed)
    return bench.notices().report(saveLesson(bench, writerFor(bench)));
  const RunOptions& usual = bench.options();
  // Saving must not let even a trusted script out of the sandbox.
  RunOptions options{lesson.offers(usual.version) ? usual.version : lesson.preferred, lesson.seed,
                     false, usual.limits};
  options.topics.add(lesson.topic);
  const auto compare = [=, &bench, text = bench.text(),
                        folder = bench.script().folder](Task& task) -> Task::Finish {
    const auto run = [&](const std::string& source) {
      return record({lesson.scriptName(), source, folder}, options, {.stop = task.stopToken()});
    };
    const Result<SharedTrace> before = run(lesson.script);
    const Result<SharedTrace> after = run(script);
    LessonWriter writer{lesson, text.language()};
    writer.setScript(script, before && after ? stopsUntouched(lesson, *after, *before, text)
                                             : std::vector<std::size_t>{});
    return [=, &bench] {
      if (bench.lesson() == nullptr || bench.lesson()->file != lesson.file) return;
      if (bench.script().editor.bytes() != script) return saveLessonScript(bench);
      bench.notices().report(saveLesson(bench, writer));
    };
  };
  bench.tasks().start(TaskKind::Check, bench.text()["lesson.checking"], compare);
}

void saveLessonAsOneFile(Workbench& bench) {
  const Lesson& lesson = *bench.lesson();
  const auto write = [&bench, writer = LessonWriter{lesson, bench.text().language()},
                      edited = bench.script().edited()](const fs::path& file) {
    Result<> written = writeNotes(file, writer, LessonWriter::Script::Inside);
    if (!written) return written;
    const Text& text = bench.text();
    std::string words = bench.browser() ? downloaded(bench, file)
                                        : text("window.saved", fmt::arg("file", file.string()));
    if (edited) words += '\n' + text["lesson.without_edits"];
    if (bench.run() && bench.run()->usesModules()) words += '\n' + text["lesson.without_modules"];
    bench.notices().show({words, Notice::Kind::Lasting});
    return written;
  };
  chooseFile(bench, bench.text()["lesson.pass_on"], lesson.file.filename().string(), write);
}

void restoreLesson(Workbench& bench) {
  const Lesson& lesson = *bench.lesson();
  RunOptions& options = bench.options();
  options.seed = lesson.seed;
  if (!lesson.offers(options.version) && bench.release(lesson.preferred))
    options.version = lesson.preferred;
  bench.setMode(bench.mode().leaving(Activity::Compare).withTopic(lesson.topic));
  bench.keyboard().giveTo(Focus::Picture);
  discardEdits(bench, Landing::FirstStep);
}

bool noticeLessonEdit(Workbench& bench) {
  const Lesson former = *bench.lesson();
  OpenScript& script = bench.script();
  const fs::file_time_type time = timeOf(former);
  if (time == fs::file_time_type::min() || std::exchange(script.fileTime, time) == time)
    return false;
  const Result<Lesson> lesson = bench.shelf().read(former.file, bench.text().language());
  if (!lesson) {
    bench.notices().report(lesson.failure());
  } else if (lesson->script == script.original) {
    bench.retell();
    if (!reportLessonFaults(bench)) bench.tell("window.reloaded");
  } else if (script.edited()) {
    bench.retell();
    bench.notices().show({bench.text()["window.changed_outside"], Notice::Kind::Problem,
                          MenuItem{bench.text()["window.reload"], [&] { restoreLesson(bench); }}});
  } else {
    discardEdits(bench);
    bench.tell("window.reloaded");
  }
  return true;
}

bool reportLessonFaults(Workbench& bench) {
  const Lesson* lesson = bench.lesson();
  if (lesson == nullptr || !isUsersOwn(*lesson) || !bench.run()) return false;
  const Run& run = *bench.run();
  if (!run.guide.route.isOpen || run.guide.route.edits != Edits::None ||
      run.trace->info.seed != lesson->seed)
    return false;
  const Text& text = bench.text();
  const LessonFaults faults = faultsIn(*lesson, run.trace, text);
  if (faults.empty()) return false;
  bench.notices().show(
      {text.counted("lesson.faults", faults.size(), fmt::arg("first", faults.front())),
       Notice::Kind::Problem,
       MenuItem{text["lesson.check"], [&bench] { checkOpenLesson(bench); }}});
  return true;
}

void checkOpenLesson(Workbench& bench) {
  if (bench.lesson() == nullptr) return;
  bench.notices().dismiss();
  const auto check = [&bench, lesson = *bench.lesson(), text = bench.text(),
                      folder = bench.script().folder,
                      usual = bench.options()](Task& task) -> Task::Finish {
    const auto run = [&](const std::string& script, LuaVersion version, Topic topic) {
      RunOptions options{version, lesson.seed, usual.trusted, usual.limits};
      options.topics.add(topic);
      return record({lesson.scriptName(), script, folder}, options, {.stop = task.stopToken()});
    };
    return [&bench, title = lesson.title,
            lines = checkLesson(lesson, lesson.versions, run, text).lines(text)] {
      bench.overlay() = Report{title, lines};
    };
  };
  bench.tasks().start(TaskKind::Check, bench.text()["lesson.checking"], check);
}

}  // namespace moonscope::window
