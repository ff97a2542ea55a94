#include "app/window/documents.h"

#include <utility>

#include "app/window/running.h"
#include "app/window/task.h"
#include "core/record/files.h"

namespace moonscope::window {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view exampleKey = "example";
constexpr std::string_view blankKey = "untitled";
constexpr std::uintmax_t largestReadAtOnce = 2U << 20U;

fs::file_time_type timeOf(const fs::path& file) {
  std::error_code missing;
  return fs::last_write_time(file, missing);
}

fs::path fullPath(const fs::path& path) {
  std::error_code ignored;
  return fs::absolute(path, ignored).lexically_normal();
}

void remember(Workbench& bench, const fs::path& file) {
  constexpr std::size_t mostRecentFiles = 8;
  std::vector<std::string>& recent = bench.settings.recentFiles;
  std::erase(recent, file.string());
  recent.insert(recent.begin(), file.string());
  recent.resize(std::min(recent.size(), mostRecentFiles));
}

// Fails, and leaves the old sheet in place, if its edits cannot be kept.
Result<> replaceSheet(Workbench& bench, Sheet sheet, Topic topic = Topic::Tables) {
  bench.sheet.draftedRevision = 0;
  if (Result<> kept = keepDraft(bench); !kept) return kept;
  for (const Job job : {Job::Load, Job::Profile, Job::Seek}) bench.tasks[ordinal(job)].reset();
  bench.run.reset();
  bench.answerField.setText("");
  bench.rival.reset();
  bench.topic = topic;
  bench.predicting = bench.predicting && topic == Topic::Tables;
  bench.notice.reset();
  bench.options.trusted = false;
  if (!bench.sheet.key.empty()) bench.options.arguments.clear();
  bench.focus = Focus::Picture;
  bench.tab = Tab::Tables;
  sheet.editor = Editor{Editing::Lines, sheet.original};
  if (const std::optional<std::string> draft = bench.surroundings.storage.draft(sheet.key)) {
    sheet.editor.buffer.replaceAll(*draft);
  }
  bench.sheet = std::move(sheet);
  if (bench.sheet.edited()) {
    bench.notice =
        Notice{bench.text["window.edits_restored"], Notice::Kind::Lasting,
               MenuItem{bench.text["window.discard_edits"], [&] { discardEdits(bench); }}};
  }
  return {};
}

Result<> openText(Workbench& bench, std::string_view key, std::string name, std::string text,
                  Topic topic = Topic::Tables) {
  Result<> replaced = replaceSheet(
      bench, {.key = std::string{key}, .name = std::move(name), .original = std::move(text)},
      topic);
  if (replaced) runScript(bench);
  return replaced;
}

Result<> adopt(Workbench& bench, const fs::path& file, const Result<Document>& document,
               bool trusted) {
  if (!document) return document.failure();
  const auto* trace = std::get_if<SharedTrace>(&*document);
  const std::shared_ptr<Run> run =
      trace != nullptr ? std::make_shared<Run>(std::vector{*trace}) : nullptr;
  Result<> replaced =
      replaceSheet(bench, {file.string(), file.filename().string(), file, run != nullptr,
                           timeOf(file), run ? run->script : std::get<Script>(*document).text});
  if (!replaced) return replaced;
  remember(bench, file);
  bench.options.trusted = trusted;
  if (run) {
    bench.options.version = run->trace->info.version;
    bench.options.seed = run->trace->info.seed;
    bench.options.arguments = run->trace->info.arguments;
    showRun(bench, run);
  } else {
    runScript(bench);
  }
  return {};
}

void reload(Workbench& bench) {
  if (bench.sheet.isTrace) return bench.report(openFile(bench, fs::path{bench.sheet.file}));
  const Result<Script> script = readScript(bench.sheet.file);
  if (!script) return bench.report(script.failure());
  bench.sheet.original = script->text;
  discardEdits(bench);
  bench.notice = Notice{bench.text["window.reloaded"]};
}

}  // namespace

std::string keyOf(const Lesson& lesson) { return "lesson-" + lesson.id; }

Result<Script> readScript(const fs::path& path) {
  Result<Document> document = openDocument(path);
  if (!document) return document.failure();
  if (const auto* script = std::get_if<Script>(&*document)) return *script;
  const Source& source = std::get<SharedTrace>(*document)->source(SourceId{0});
  return Script{source.name, source.text, {}};
}

Result<> openFile(Workbench& bench, const fs::path& path, bool trusted) {
  const fs::path file = fullPath(path);
  std::error_code unreadable;
  if (fs::file_size(file, unreadable) <= largestReadAtOnce || unreadable) {
    return adopt(bench, file, openDocument(file), trusted);
  }
  bench.start(Job::Load, bench.text["window.reading"], [&bench, file, trusted](Task& task) {
    return [&bench, file, trusted,
            document = openDocument(file, [&](double done) { return task.report(done); })] {
      const Result<> opened = adopt(bench, file, document, trusted);
      if (bench.sheet.key.empty()) bench.report(openFirstSheet(bench));
      bench.report(opened);
    };
  });
  return {};
}

void openLesson(Workbench& bench, const Lesson& lesson) {
  if (bench.releases[ordinal(lesson.preferred)]) bench.options.version = lesson.preferred;
  bench.options.seed = RunOptions{}.seed;
  bench.report(
      openText(bench, keyOf(lesson), lesson.file.filename().string(), lesson.script, lesson.topic));
}

Result<> openExample(Workbench& bench) {
  const Result<Script> script = readScript(bench.surroundings.assets / "examples/relocation.lua");
  if (!script) return script.failure();
  return openText(bench, exampleKey, "example.lua", script->text);
}

void openBlank(Workbench& bench) {
  bench.report(openText(bench, blankKey, "untitled.lua", ""));
  bench.focus = Focus::Script;
}

Result<> openFirstSheet(Workbench& bench) {
  const std::string key = bench.settings.unsavedDocument;
  if (key.empty() || key == exampleKey || !bench.surroundings.storage.hasDraft(key)) {
    return openExample(bench);
  }
  for (const Lesson& lesson : bench.lessons) {
    if (keyOf(lesson) != key) continue;
    openLesson(bench, lesson);
    return {};
  }
  if (fs::path{key}.is_absolute() && openFile(bench, key)) return {};
  // The draft may be all that is left of its file.
  return openText(bench, key, fs::path{key}.stem().string() + ".lua", "");
}

Result<> saveAs(Workbench& bench, const fs::path& path) {
  Sheet& sheet = bench.sheet;
  if (Result<> written = writeBytes(path, sheet.editor.bytes()); !written) return written;
  bench.surroundings.storage.dropDraft(sheet.key);
  sheet.file = fullPath(path);
  sheet.key = sheet.file.string();
  sheet.name = path.filename().string();
  sheet.isTrace = false;
  sheet.fileTime = timeOf(path);
  sheet.original = sheet.editor.bytes();
  sheet.draftedRevision = 0;
  remember(bench, sheet.file);
  bench.retell();
  bench.notice = Notice{bench.text("window.saved", fmt::arg("file", sheet.file.string()))};
  return keepDraft(bench);
}

void discardEdits(Workbench& bench) {
  bench.sheet.editor.buffer.replaceAll(bench.sheet.original);
  bench.sheet.draftedRevision = 0;
  bench.notice.reset();
  if (!bench.sheet.isTrace) runScript(bench, Landing::SamePlace);
}

Result<> keepDraft(Workbench& bench) {
  Sheet& sheet = bench.sheet;
  const std::uint64_t revision = sheet.editor.buffer.revision();
  if (sheet.key.empty() || std::exchange(sheet.draftedRevision, revision) == revision) return {};
  const Storage& storage = bench.surroundings.storage;
  bench.settings.unsavedDocument = sheet.edited() ? sheet.key : "";
  if (sheet.edited()) return storage.saveDraft(sheet.key, sheet.editor.bytes());
  storage.dropDraft(sheet.key);
  return {};
}

bool noticeOutsideEdit(Workbench& bench) {
  Sheet& sheet = bench.sheet;
  if (sheet.file.empty()) return false;
  const fs::file_time_type time = timeOf(sheet.file);
  // Editors that save by renaming leave the file missing for a moment.
  if (time == fs::file_time_type::min() || std::exchange(sheet.fileTime, time) == time)
    return false;
  if (sheet.edited()) {
    bench.notice = Notice{bench.text["window.changed_outside"], Notice::Kind::Problem,
                          MenuItem{bench.text["window.reload"], [&] { reload(bench); }}};
  } else {
    reload(bench);
  }
  return true;
}

void chooseFile(Workbench& bench, const std::string& title, const std::optional<std::string>& name,
                std::function<Result<>(const fs::path&)> submit) {
  FileChooser chooser{name ? FileChooser::Purpose::Save : FileChooser::Purpose::Open,
                      bench.sheet.file.parent_path() / name.value_or("")};
  chooser.title = title;
  chooser.submit = std::move(submit);
  bench.overlay = std::move(chooser);
}

}  // namespace moonscope::window
