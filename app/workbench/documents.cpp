#include "app/workbench/documents.h"

#include <utility>

#include "app/workbench/running.h"
#include "app/workbench/saving.h"
#include "app/workbench/task.h"
#include "core/record/files.h"

namespace moonscope::window {
namespace {

namespace fs = std::filesystem;

constexpr const char* exampleKey = "example";
constexpr const char* blankKey = "untitled";
constexpr std::uintmax_t largestReadAtOnce = 2U << 20U;

struct Opening {
  std::string key;
  std::string name;
  std::string text;
  fs::path file;
  fs::file_time_type fileTime;
  SharedTrace trace;
  Topic topic = Topic::Tables;
  std::optional<LuaVersion> lessonVersion;
  bool trusted = false;
  // The file of the draft to bring back, which is empty for none. By default it is the newest.
  std::optional<fs::path> draft;
};

std::vector<std::string> likelyKeys(const Workbench& bench) {
  std::vector<std::string> keys = bench.settings.recentFiles;
  keys.insert(keys.end(), {exampleKey, blankKey, bench.settings.unsavedDocument, bench.sheet.key});
  for (const Lesson& lesson : bench.lessons) keys.push_back(keyOf(lesson));
  return keys;
}

void restoreDraft(Workbench& bench, const std::optional<fs::path>& wanted) {
  Sheet& sheet = bench.sheet;
  for (const Orphan& orphan : orphanedDrafts(bench)) {
    if (wanted ? orphan.file != *wanted : orphan.key != sheet.key) continue;
    const std::optional<Draft> draft =
        bench.surroundings.storage.drafts().take(orphan, sheet.draft);
    if (!draft) continue;
    sheet.editor.buffer.replaceAll(draft->text);
    if (!sheet.edited()) return Drafts::remove(sheet.draft);
    sheet.draftedRevision = sheet.editor.buffer.revision();
    bench.settings.unsavedDocument = sheet.key;
    const bool sameBase = std::exchange(sheet.base, draft->base) == draft->base;
    if (sameBase || sheet.file.empty() || sheet.isTrace) {
      bench.notice =
          Notice{bench.text["window.edits_restored"], Notice::Kind::Lasting,
                 MenuItem{bench.text["window.discard_edits"], [&] { discardEdits(bench); }}};
    } else {
      warnOfOtherVersion(bench, draft->base == Draft::unknownBase ? "window.edits_base_unknown"
                                                                  : "window.edits_outdated");
    }
    return;
  }
}

void forgetSheet(Workbench& bench, Topic topic) {
  for (const Job job : {Job::Load, Job::Profile, Job::Seek, Job::Search}) bench.abandon(job);
  bench.run.reset();
  bench.answerField.setText("");
  bench.rival.reset();
  bench.topic = topic;
  bench.predicting = bench.predicting && topic == Topic::Tables;
  bench.notice.reset();
  if (const auto* menu = std::get_if<Menu>(&bench.overlay); menu != nullptr && menu->asks()) {
    bench.overlay = std::monostate{};
  }
  if (!bench.sheet.key.empty()) bench.options.arguments.clear();
  if (bench.settings.unsavedDocument == bench.sheet.key) bench.settings.unsavedDocument.clear();
  bench.focus = Focus::Picture;
  bench.tab = Tab::Tables;
}

void replaceSheet(Workbench& bench, const Opening& opening) {
  // Opened again, a sheet keeps its own edits and does not take another window's.
  const bool keepsDraft = !opening.draft && opening.key == bench.sheet.key && bench.sheet.draft;
  const std::optional<fs::path> draft = keepsDraft ? bench.sheet.draft->file() : opening.draft;
  forgetSheet(bench, opening.topic);
  bench.sheet = {.key = opening.key,
                 .name = opening.name,
                 .file = opening.file,
                 .isTrace = opening.trace != nullptr,
                 .fileTime = opening.fileTime,
                 .original = opening.text,
                 .base = fingerprintOf(opening.text),
                 .editor = Editor{Editing::Lines, opening.text}};
  restoreDraft(bench, draft);
  if (!opening.file.empty()) rememberFile(bench, opening.file);
  if (opening.key == blankKey) bench.focus = Focus::Script;
  RunOptions& options = bench.options;
  options.trusted = opening.trusted;
  if (const std::optional<LuaVersion> version = opening.lessonVersion) {
    if (bench.releases[ordinal(*version)]) options.version = *version;
    options.seed = RunOptions{}.seed;
  }
  if (!opening.trace) return runScript(bench);
  options.version = opening.trace->info.version;
  options.seed = opening.trace->info.seed;
  options.arguments = opening.trace->info.arguments;
  showRun(bench, freedInBackground(std::make_shared<Run>(std::vector{opening.trace})));
}

Result<> openSheet(Workbench& bench, const Result<Opening>& opening) {
  if (!opening) return opening.failure();
  leaveSheet(bench, [&bench, opening] { replaceSheet(bench, *opening); });
  return {};
}

// `opening` has the file. Its time is taken first, so that a change during the reading is noticed.
Result<Opening> withContents(Opening opening, const ProgressCallback& progress) {
  opening.key = opening.file.string();
  opening.name = opening.file.filename().string();
  opening.fileTime = timeOf(opening.file);
  const Result<Document> document = openDocument(opening.file, progress);
  if (!document) return document.failure();
  if (const auto* trace = std::get_if<SharedTrace>(&*document)) {
    opening.trace = freedInBackground(*trace);
    opening.text = opening.trace->source(SourceId{0}).text;
  } else {
    opening.text = std::get<Script>(*document).text;
  }
  return opening;
}

Result<> readAndOpen(Workbench& bench, const Opening& request) {
  std::error_code unreadable;
  if (fs::file_size(request.file, unreadable) <= largestReadAtOnce || unreadable) {
    return openSheet(bench, withContents(request, {}));
  }
  bench.start(Job::Load, bench.text["window.reading"], [&bench, request](Task& task) {
    return
        [&bench, opening = withContents(request, [&](double done) { return task.report(done); })] {
          const Result<> opened = openSheet(bench, opening);
          if (bench.sheet.key.empty()) bench.report(openExample(bench));
          bench.report(opened);
        };
  });
  return {};
}

Opening openingOf(const Lesson& lesson) {
  return {.key = keyOf(lesson),
          .name = lesson.file.filename().string(),
          .text = lesson.script,
          .topic = lesson.topic,
          .lessonVersion = lesson.preferred};
}

Result<Opening> exampleOpening(const Workbench& bench) {
  const Result<Script> script = readScript(bench.surroundings.assets / "examples/relocation.lua");
  if (!script) return script.failure();
  return Opening{exampleKey, "example.lua", script->text};
}

// What a draft was made from, or a blank: the draft may be all that is left of its file.
Opening groundOf(const Workbench& bench, const std::string& key) {
  for (const Lesson& lesson : bench.lessons) {
    if (keyOf(lesson) == key) return openingOf(lesson);
  }
  if (const Result<Opening> example = exampleOpening(bench); example && key == exampleKey) {
    return *example;
  }
  return {key, fs::path{key}.stem().string() + ".lua"};
}

}  // namespace

std::string keyOf(const Lesson& lesson) { return "lesson-" + lesson.id; }

fs::path fullPath(const fs::path& path) {
  std::error_code ignored;
  return fs::absolute(path, ignored).lexically_normal();
}

void rememberFile(Workbench& bench, const fs::path& file) {
  constexpr std::size_t mostRecentFiles = 8;
  std::vector<std::string>& recent = bench.settings.recentFiles;
  std::erase(recent, file.string());
  recent.insert(recent.begin(), file.string());
  recent.resize(std::min(recent.size(), mostRecentFiles));
}

Result<Script> readScript(const fs::path& path) {
  Result<Document> document = openDocument(path);
  if (!document) return document.failure();
  if (const auto* script = std::get_if<Script>(&*document)) return *script;
  const Source& source = std::get<SharedTrace>(*document)->source(SourceId{0});
  return Script{source.name, source.text, {}};
}

Result<> openFile(Workbench& bench, const fs::path& path, bool trusted) {
  return readAndOpen(bench, {.file = fullPath(path), .trusted = trusted});
}

void openLesson(Workbench& bench, const Lesson& lesson) {
  bench.report(openSheet(bench, openingOf(lesson)));
}

Result<> openExample(Workbench& bench) { return openSheet(bench, exampleOpening(bench)); }

void openBlank(Workbench& bench) {
  Opening blank = groundOf(bench, blankKey);
  if (bench.sheet.key == blankKey) blank.draft.emplace();
  bench.report(openSheet(bench, blank));
}

std::vector<Orphan> orphanedDrafts(const Workbench& bench) {
  return bench.surroundings.storage.drafts().orphans(likelyKeys(bench));
}

void openDraft(Workbench& bench, const Orphan& orphan) {
  const fs::path file{orphan.key};
  if (file.is_absolute() && readAndOpen(bench, {.file = file, .draft = orphan.file})) return;
  Opening opening = groundOf(bench, orphan.key);
  opening.draft = orphan.file;
  bench.report(openSheet(bench, opening));
}

Result<> openFirstSheet(Workbench& bench) {
  const std::vector<Orphan> orphans = orphanedDrafts(bench);
  for (const Orphan& orphan : orphans) {
    if (orphan.key != bench.settings.unsavedDocument) continue;
    openDraft(bench, orphan);
    return {};
  }
  Result<> opened = openExample(bench);
  if (!orphans.empty() && !bench.notice) bench.notice = Notice{bench.text["window.drafts_wait"]};
  return opened;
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
