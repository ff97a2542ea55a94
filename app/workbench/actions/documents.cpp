#include "app/workbench/actions/documents.h"

#include <utility>

#include "app/workbench/actions/opening.h"
#include "app/workbench/actions/own_lessons.h"
#include "app/workbench/actions/recording.h"
#include "app/workbench/actions/saving.h"
#include "core/record/document.h"
#include "core/text/literal.h"

namespace moonscope::window {
namespace {

namespace fs = std::filesystem;

constexpr const char* exampleKey = "example";
constexpr const char* blankKey = "untitled";
constexpr std::uintmax_t largestReadAtOnce = 2U << 20U;

std::vector<std::string> likelyKeys(const Workbench& bench) {
  std::vector<std::string> keys = bench.settings().recentFiles;
  keys.insert(keys.end(),
              {exampleKey, blankKey, bench.settings().unsavedDocument, bench.script().key});
  for (const Lesson& lesson : bench.lessons()) keys.push_back(keyOf(lesson));
  return keys;
}

void reload(Workbench& bench) {
  if (!bench.script().isTrace) return reloadScript(bench);
  bench.notices().report(openFile(bench, fs::path{bench.script().file}));
}

void warnOfOtherVersion(Workbench& bench, std::string_view messageKey) {
  bench.notices().show({bench.text()[messageKey], Notice::Kind::Problem,
                        MenuItem{bench.text()["window.reload"], [&] { reload(bench); }}});
}

void restoreDraft(Workbench& bench, const std::optional<fs::path>& wanted) {
  OpenScript& script = bench.script();
  for (const Orphan& orphan : orphanedDrafts(bench)) {
    if (wanted ? orphan.file != *wanted : orphan.key != script.key) continue;
    const std::optional<Draft> draft =
        bench.surroundings().storage.drafts().take(orphan, script.draft);
    if (!draft) continue;
    script.editor.buffer.replaceAll(draft->text);
    if (!script.edited()) return Drafts::remove(script.draft);
    script.draftedRevision = script.editor.buffer.revision();
    bench.settings().unsavedDocument = script.key;
    const bool sameBase = std::exchange(script.base, draft->base) == draft->base;
    if (sameBase || script.file.empty() || script.isTrace) {
      bench.notices().show(
          {bench.text()["window.edits_restored"], Notice::Kind::Lasting,
           MenuItem{bench.text()["window.discard_edits"], [&] { discardEdits(bench); }}});
    } else {
      warnOfOtherVersion(bench, draft->base == Draft::unknownBase ? "window.edits_base_unknown"
                                                                  : "window.edits_outdated");
    }
    return;
  }
}

void forgetScript(Workbench& bench, Topic topic) {
  bench.tasks().abandon(TaskKind::Load);
  bench.dropRun();
  bench.keyboard().closeQuestion();
  bench.setMode(bench.mode().leaving(Activity::Compare).withTab(Tab::Tables).withTopic(topic));
  bench.notices().dismiss();
  if (const auto* menu = std::get_if<Menu>(&bench.overlay()); menu != nullptr && menu->asks()) {
    bench.overlay() = std::monostate{};
  }
  if (!bench.script().key.empty()) bench.options().arguments.clear();
  if (bench.settings().unsavedDocument == bench.script().key)
    bench.settings().unsavedDocument.clear();
  bench.keyboard().giveTo(Focus::Picture);
}

// The example opens where its table is full and a guest is about to move.
void welcome(Run& run) {
  const std::span<const Step> collisions = run.playback.marks(Mark::Collision);
  if (!collisions.empty()) run.playback.seek(collisions.back());
  run.welcomeAt = run.playback.moves();
}

void goToPlace(Workbench& bench, const Link& place) {
  Run& run = *bench.run();
  if (bench.script().key == exampleKey && !bench.script().edited() && !place.step) welcome(run);
  if (place.step) run.playback.seek(std::min(*place.step, run.trace->lastStep()));
  if (place.ended) run.playback.toEnd(Direction::Forward);
  if (place.step > run.trace->lastStep()) bench.tell("window.link_past_end");
  if (place.predicts) bench.setMode(bench.mode().predicting());
}

void runToPlace(Workbench& bench, const Link& place) {
  RunOptions& options = bench.options();
  options.version = place.version.value_or(options.version);
  options.seed = place.seed.value_or(options.seed);
  if (place.rival) bench.setMode(bench.mode().comparing({place.rival}));
  Topics also;
  for (const Topic topic : place.topics) also.add(topic);
  const auto arrive = [&bench, place](const std::shared_ptr<Run>& run, auto /*onLine*/) {
    bench.showRun(run);
    goToPlace(bench, place);
    reportLessonFaults(bench);
  };
  startRecording(bench, 0, arrive, also);
}

// `opening` has the file. Its time is taken first, so that a change during the reading is noticed.
Result<Opening> withContents(Opening opening, const ProgressCallback& progress) {
  opening.key = opening.file.string();
  opening.name = opening.file.filename().string();
  opening.folder = opening.file.parent_path();
  opening.fileTime = timeOf(opening.file);
  const Result<Document> document = openDocument(opening.file, progress);
  if (!document) return document.failure();
  if (const auto* trace = std::get_if<SharedTrace>(&*document)) {
    opening.trace = freedInBackground(*trace);
    opening.text = opening.trace->source(mainSource).text;
  } else {
    opening.text = std::get<Script>(*document).text;
  }
  return opening;
}

}  // namespace

void replaceScript(Workbench& bench, const Opening& opening) {
  // Opened again, a script keeps its own edits and does not take another window's.
  const bool keepsDraft =
      !opening.draft && opening.key == bench.script().key && bench.script().draft;
  const std::optional<fs::path> draft = keepsDraft ? bench.script().draft->file() : opening.draft;
  const Topic topic = opening.place.topics.empty() ? opening.topic : opening.place.topics.front();
  forgetScript(bench, topic);
  bench.script() = {.key = opening.key,
                    .name = opening.name,
                    .file = opening.file,
                    .folder = opening.folder,
                    .isTrace = opening.trace != nullptr,
                    .fileTime = opening.fileTime,
                    .original = opening.text,
                    .base = fingerprintOf(opening.text),
                    .editor = Editor{Editing::Lines, opening.text}};
  restoreDraft(bench, draft);
  if (!opening.file.empty()) rememberFile(bench, opening.file);
  if (opening.key == blankKey) bench.keyboard().giveTo(Focus::Script);
  RunOptions& options = bench.options();
  options.trusted = opening.trusted;
  if (const std::optional<LuaVersion> version = opening.lessonVersion) {
    if (bench.release(*version)) options.version = *version;
    options.seed = opening.lessonSeed;
  }
  if (!opening.trace) return runToPlace(bench, opening.place);
  options.version = opening.trace->info.version;
  options.seed = opening.trace->info.seed;
  options.arguments = opening.trace->info.arguments;
  bench.showRun(freedInBackground(std::make_shared<Run>(std::vector{opening.trace}, topic)));
  goToPlace(bench, opening.place);
}

Result<> openScript(Workbench& bench, const Result<Opening>& opening) {
  if (!opening) return opening.failure();
  leaveScript(bench, [&bench, opening] { replaceScript(bench, *opening); });
  return {};
}

Result<> readAndOpen(Workbench& bench, const Opening& request) {
  std::error_code unreadable;
  if (fs::file_size(request.file, unreadable) <= largestReadAtOnce || unreadable) {
    return openScript(bench, withContents(request, {}));
  }
  bench.tasks().start(
      TaskKind::Load, bench.text()["window.reading"], [&bench, request](Task& task) {
        return [&bench,
                opening = withContents(request, [&](double done) { return task.report(done); })] {
          const Result<> opened = openScript(bench, opening);
          if (bench.script().key.empty()) bench.notices().report(openExample(bench));
          bench.notices().report(opened);
        };
      });
  return {};
}

Opening openingOf(const Lesson& lesson) {
  return {.key = keyOf(lesson),
          .name = lesson.scriptName(),
          .text = lesson.script,
          .folder = isUsersOwn(lesson) ? lesson.file.parent_path() : "",
          .fileTime = timeOf(lesson),
          .topic = lesson.topic,
          .lessonVersion = lesson.preferred,
          .lessonSeed = lesson.seed};
}

Result<Opening> exampleOpening(const Workbench& bench) {
  const Result<Script> script = readScript(bench.surroundings().assets / "examples/relocation.lua");
  if (!script) return script.failure();
  return Opening{exampleKey, "example.lua", script->text};
}

// Its key is a link too, so that a draft knows the text that it was made from.
Opening linkedScript(const std::string& name, const std::string& text) {
  return {fragmentOf({.script = text}) + '/' + name, name, text};
}

// What a draft was made from, or a blank: the draft may be all that is left of its file.
Opening groundOf(Workbench& bench, const std::string& key) {
  if (key.starts_with(std::string{lessonKeyStart} + '/')) {
    const Result<Lesson> own =
        bench.shelf().read(key.substr(lessonKeyStart.size()), bench.text().language());
    if (own) return openingOf(*own);
  }
  if (const Lesson* lesson = bench.shelf().find(key)) return openingOf(*lesson);
  if (const Result<Opening> example = exampleOpening(bench); example && key == exampleKey) {
    return *example;
  }
  const Result<Link> link = parseLink(fs::path{key}.parent_path().string(), bench.text());
  if (link && link->script) return linkedScript(fs::path{key}.filename(), *link->script);
  return {key, fs::path{key}.stem().string() + ".lua"};
}

Failure notKept(const Workbench& bench, const fs::path& file) {
  return {bench.text()("window.not_kept", fmt::arg("name", displayable(file.filename().string())))};
}

Result<> openDraftAt(Workbench& bench, const Orphan& orphan, const Link& place) {
  const fs::path file{orphan.key};
  if (file.is_absolute() &&
      readAndOpen(bench, {.file = file, .draft = orphan.file, .place = place}))
    return {};
  Opening opening = groundOf(bench, orphan.key);
  opening.draft = orphan.file;
  opening.place = place;
  Result<> opened = openScript(bench, opening);
  if (file.is_absolute() && bench.browser()) bench.notices().report(notKept(bench, file));
  return opened;
}

Result<> openFile(Workbench& bench, const fs::path& path, Trust trust) {
  const Opening asScript{.file = fullPath(path), .trusted = trust == Trust::Trusted};
  const std::optional<fs::path> notes = lessonNotesOf(asScript.file);
  if (!notes) return readAndOpen(bench, asScript);
  const Result<Lesson> lesson = bench.shelf().read(*notes, bench.text().language());
  if (!lesson) {
    if (*notes == asScript.file) return lesson.failure();
    Result<> opened = readAndOpen(bench, asScript);
    bench.notices().report(lesson.failure());
    return opened;
  }
  rememberFile(bench, asScript.file);
  Opening opening = openingOf(*lesson);
  opening.trusted = asScript.trusted;
  return openScript(bench, opening);
}

void openLesson(Workbench& bench, const Lesson& lesson) {
  bench.notices().report(openScript(bench, openingOf(lesson)));
}

Result<> openExample(Workbench& bench) { return openScript(bench, exampleOpening(bench)); }

void openBlank(Workbench& bench) {
  Opening blank = groundOf(bench, blankKey);
  if (bench.script().key == blankKey) blank.draft.emplace();
  bench.notices().report(openScript(bench, blank));
}

std::vector<Orphan> orphanedDrafts(const Workbench& bench) {
  return bench.surroundings().storage.drafts().orphans(likelyKeys(bench));
}

void openDraft(Workbench& bench, const Orphan& orphan) {
  bench.notices().report(openDraftAt(bench, orphan, {}));
}

Result<> openFirstScript(Workbench& bench) {
  const std::vector<Orphan> orphans = orphanedDrafts(bench);
  for (const Orphan& orphan : orphans) {
    if (orphan.key != bench.settings().unsavedDocument) continue;
    openDraft(bench, orphan);
    return {};
  }
  Result<> opened = openExample(bench);
  if (!orphans.empty() && !bench.notices().current()) bench.tell("window.drafts_wait");
  return opened;
}

bool noticeOutsideEdit(Workbench& bench) {
  OpenScript& script = bench.script();
  if (bench.lesson() != nullptr) return noticeLessonEdit(bench);
  if (script.file.empty()) return false;
  const fs::file_time_type time = timeOf(script.file);
  // Editors that save by renaming leave the file missing for a moment.
  if (time == fs::file_time_type::min() || std::exchange(script.fileTime, time) == time)
    return false;
  if (script.edited() && !script.isTrace) {
    const std::optional<std::string> bytes = bytesOnDisk(script.file);
    if (!bytes || *bytes == script.original) return false;
    script.original = *bytes;
  }
  if (script.edited()) {
    warnOfOtherVersion(bench, "window.changed_outside");
  } else {
    reload(bench);
  }
  return true;
}

}  // namespace moonscope::window
