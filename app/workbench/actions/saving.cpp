#include "app/workbench/actions/saving.h"

#include <fstream>
#include <random>
#include <utility>

#include "app/workbench/actions/own_lessons.h"
#include "core/platform/paths.h"
#include "core/record/document.h"
#include "core/text/literal.h"

namespace moonscope::window {
namespace {

namespace fs = std::filesystem;

void askUser(Workbench& bench, std::string title, std::string question,
             std::vector<MenuItem> answers) {
  answers.push_back({bench.text()["window.cancel"], [] {}, "Esc"});
  bench.overlay() =
      Menu{.items = std::move(answers), .title = std::move(title), .question = std::move(question)};
}

MenuItem savingElsewhere(Workbench& bench) {
  return {bench.text()["window.save_elsewhere"], [&bench] { saveUnderNewName(bench); }};
}

// `expected` is the fingerprint of the text that may be replaced. The file can change again while
// the question is open, so an answer holds only for the text that it was asked about.
void saveOver(Workbench& bench, const std::string& expected) {
  const OpenScript& script = bench.script();
  const std::optional<std::string> bytes = bytesOnDisk(script.file);
  const std::string found = bytes ? fingerprintOf(*bytes) : "missing";
  if (found == expected || bytes == script.editor.bytes()) {
    return bench.notices().report(saveAs(bench, fs::path{script.file}));
  }
  const Text& text = bench.text();
  std::vector<MenuItem> answers{savingElsewhere(bench),
                                {text[bytes ? "window.replace_file" : "window.write_again"],
                                 [&bench, found] { saveOver(bench, found); }}};
  if (bytes) answers.push_back({text["window.take_file"], [&bench] { reloadScript(bench); }});
  const char* question = !bytes                           ? "window.file_missing"
                         : expected == Draft::unknownBase ? "window.file_may_differ"
                                                          : "window.file_differs";
  askUser(bench, text("window.save_question", fmt::arg("file", displayable(script.name))),
          text[question], std::move(answers));
}

// The browser chooses the folder of a download. The one here is where the page keeps its copy.
void askForName(Workbench& bench, const std::string& title, const fs::path& suggested,
                const std::function<Result<>(const fs::path&)>& submit) {
  Form form{title, bench.text()["window.download"]};
  const auto field = form.addField(bench.text()["window.file_name"], suggested.string());
  fs::path folder = bench.script().folder;
  // What is written among the personal lessons is only kept, and would be no download.
  if (folder.empty() || folder == bench.shelf().personalFolder())
    folder = homeFolder() / std::to_string(std::random_device{}());
  form.submit = [=, &bench, warned = fs::path{}](const Form& filled) mutable -> Result<> {
    constexpr std::size_t longestName = 200;
    const std::string& typed = filled.field(field).editor.bytes();
    if (typed.find_first_of("./ ") == 0 || typed.empty() || typed.size() > longestName)
      return Failure{bench.text()["window.name_unfit"]};
    fs::path file = folder / fs::path{typed}.filename();
    if (file.extension() != suggested.extension()) file += suggested.extension();
    const bool replaces = file.extension() == ".lua" && file != bench.script().file && exists(file);
    if (replaces && std::exchange(warned, file) != file)
      return Failure{bench.text()["window.file_exists"]};
    return submit(file);
  };
  bench.overlay() = std::move(form);
}

}  // namespace

std::string downloaded(const Workbench& bench, const fs::path& file) {
  return bench.text()("window.downloaded", fmt::arg("file", file.filename().string()));
}

fs::file_time_type timeOf(const fs::path& file) {
  std::error_code missing;
  return fs::last_write_time(file, missing);
}

void saveScript(Workbench& bench) {
  if (const Lesson* lesson = bench.lesson(); lesson != nullptr && isUsersOwn(*lesson))
    return saveLessonScript(bench);
  if (bench.script().file.empty() || bench.script().isTrace) return saveUnderNewName(bench);
  saveOver(bench, std::string{bench.script().base});
}

void saveUnderNewName(Workbench& bench) {
  const std::string name = fs::path{bench.script().name}.stem().string() + ".lua";
  chooseFile(bench, bench.text()["window.save_as"], name,
             [&](const auto& path) { return saveAs(bench, path); });
}

Result<> saveAs(Workbench& bench, const fs::path& path) {
  OpenScript& script = bench.script();
  if (Result<> written = writeBytes(path, script.editor.bytes()); !written) return written;
  Drafts::remove(script.draft);
  script.file = fullPath(path);
  script.folder = script.file.parent_path();
  script.key = script.file.string();
  script.name = path.filename().string();
  script.isTrace = false;
  script.fileTime = timeOf(path);
  script.original = script.editor.bytes();
  script.base = fingerprintOf(script.original);
  rememberFile(bench, script.file);
  bench.retell();
  bench.notices().show(
      {bench.browser() ? downloaded(bench, path)
                       : bench.text()("window.saved", fmt::arg("file", script.file.string()))});
  return {};
}

void discardEdits(Workbench& bench, Landing landing) {
  OpenScript& script = bench.script();
  if (const Lesson* lesson = bench.lesson()) script.original = lesson->script;
  script.editor.buffer.replaceAll(script.original);
  script.base = fingerprintOf(script.original);
  Drafts::remove(script.draft);
  bench.notices().dismiss();
  if (!script.isTrace) runScript(bench, landing);
}

Result<> writeDraft(Workbench& bench) {
  OpenScript& script = bench.script();
  script.draftedRevision = script.editor.buffer.revision();
  if (!script.edited()) {
    Drafts::remove(script.draft);
    return {};
  }
  bench.settings().unsavedDocument = script.key;
  return bench.surroundings().storage.drafts().write(
      {script.key, script.base, script.editor.bytes()}, script.draft);
}

Result<> keepDraft(Workbench& bench) {
  const OpenScript& script = bench.script();
  return script.draftedRevision == script.editor.buffer.revision() ? Result<>{} : writeDraft(bench);
}

void leaveScript(Workbench& bench, const std::function<void()>& leave) {
  const Result<> kept = writeDraft(bench);
  if (kept) return leave();
  const Text& text = bench.text();
  askUser(bench, text["window.draft_failed"],
          text("window.draft_failed_note", fmt::arg("reason", displayable(kept.failure().message))),
          {savingElsewhere(bench), {text["window.leave_anyway"], leave}});
}

void quit(Workbench& bench) {
  leaveScript(bench, [&bench] { bench.close(); });
}

Result<Script> readScript(const fs::path& path) {
  Result<Document> document = openDocument(path);
  if (!document) return document.failure();
  if (const auto* script = std::get_if<Script>(&*document)) return *script;
  const Source& source = std::get<SharedTrace>(*document)->source(mainSource);
  return Script{source.name, source.text, {}};
}

fs::path fullPath(const fs::path& path) {
  std::error_code ignored;
  return fs::absolute(path, ignored).lexically_normal();
}

void rememberFile(Workbench& bench, const fs::path& file) {
  constexpr std::size_t mostRecentFiles = 8;
  std::vector<std::string>& recent = bench.settings().recentFiles;
  std::erase(recent, file.string());
  recent.insert(recent.begin(), file.string());
  recent.resize(std::min(recent.size(), mostRecentFiles));
}

void chooseFile(Workbench& bench, const std::string& title, const std::optional<std::string>& name,
                std::function<Result<>(const fs::path&)> submit) {
  if (bench.browser() && name) return askForName(bench, title, *name, submit);
  if (bench.browser()) {
    return bench.browser()->pickFile(
        [&bench, submit](const fs::path& path) { bench.notices().report(submit(path)); });
  }
  choosePath(bench, title, name ? FileChooser::Purpose::Save : FileChooser::Purpose::Open,
             bench.script().folder / name.value_or(""), std::move(submit));
}

void choosePath(Workbench& bench, const std::string& title, FileChooser::Purpose purpose,
                const fs::path& start, std::function<Result<>(const fs::path&)> submit) {
  FileChooser chooser{purpose, start};
  chooser.title = title;
  chooser.submit = std::move(submit);
  bench.overlay() = std::move(chooser);
}

void reloadScript(Workbench& bench) {
  const Result<Script> script = readScript(bench.script().file);
  if (!script) return bench.notices().report(script.failure());
  bench.script().original = script->text;
  discardEdits(bench);
  bench.tell("window.reloaded");
}

std::optional<std::string> bytesOnDisk(const fs::path& file) {
  std::error_code ignored;
  if (!fs::is_regular_file(file, ignored)) return std::nullopt;
  std::ifstream in(file, std::ios::binary);
  if (!in) return std::nullopt;
  return std::string(std::istreambuf_iterator<char>(in), {});
}

}  // namespace moonscope::window
