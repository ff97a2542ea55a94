#include "app/workbench/saving.h"

#include <fstream>
#include <utility>

#include "app/workbench/documents.h"
#include "app/workbench/running.h"
#include "core/text/literal.h"

namespace moonscope::window {
namespace {

namespace fs = std::filesystem;

std::optional<std::string> bytesOnDisk(const fs::path& file) {
  std::error_code ignored;
  if (!fs::is_regular_file(file, ignored)) return std::nullopt;
  std::ifstream in(file, std::ios::binary);
  if (!in) return std::nullopt;
  return std::string(std::istreambuf_iterator<char>(in), {});
}

void askUser(Workbench& bench, std::string title, std::string question,
             std::vector<MenuItem> answers) {
  answers.push_back({bench.text["window.cancel"], [] {}, "Esc"});
  bench.overlay =
      Menu{.items = std::move(answers), .title = std::move(title), .question = std::move(question)};
}

MenuItem savingElsewhere(Workbench& bench) {
  return {bench.text["window.save_elsewhere"], [&bench] { saveUnderNewName(bench); }};
}

void reload(Workbench& bench) {
  if (bench.sheet.isTrace) return bench.report(openFile(bench, fs::path{bench.sheet.file}));
  const Result<Script> script = readScript(bench.sheet.file);
  if (!script) return bench.report(script.failure());
  bench.sheet.original = script->text;
  discardEdits(bench);
  bench.notice = Notice{bench.text["window.reloaded"]};
}

// `expected` is the fingerprint of the text that may be replaced. The file can change again while
// the question is open, so an answer holds only for the text that it was asked about.
void saveOver(Workbench& bench, const std::string& expected) {
  const Sheet& sheet = bench.sheet;
  const std::optional<std::string> bytes = bytesOnDisk(sheet.file);
  const std::string found = bytes ? fingerprintOf(*bytes) : "missing";
  if (found == expected || bytes == sheet.editor.bytes()) {
    return bench.report(saveAs(bench, fs::path{sheet.file}));
  }
  const Text& text = bench.text;
  std::vector<MenuItem> answers{savingElsewhere(bench),
                                {text[bytes ? "window.replace_file" : "window.write_again"],
                                 [&bench, found] { saveOver(bench, found); }}};
  if (bytes) answers.push_back({text["window.take_file"], [&bench] { reload(bench); }});
  const char* question = !bytes                           ? "window.file_missing"
                         : expected == Draft::unknownBase ? "window.file_may_differ"
                                                          : "window.file_differs";
  askUser(bench, text("window.save_question", fmt::arg("file", displayable(sheet.name))),
          text[question], std::move(answers));
}

Result<> writeDraft(Workbench& bench) {
  Sheet& sheet = bench.sheet;
  sheet.draftedRevision = sheet.editor.buffer.revision();
  if (!sheet.edited()) {
    Drafts::remove(sheet.draft);
    return {};
  }
  bench.settings.unsavedDocument = sheet.key;
  return bench.surroundings.storage.drafts().write({sheet.key, sheet.base, sheet.editor.bytes()},
                                                   sheet.draft);
}

}  // namespace

fs::file_time_type timeOf(const fs::path& file) {
  std::error_code missing;
  return fs::last_write_time(file, missing);
}

void saveSheet(Workbench& bench) {
  if (bench.sheet.file.empty() || bench.sheet.isTrace) return saveUnderNewName(bench);
  saveOver(bench, std::string{bench.sheet.base});
}

void saveUnderNewName(Workbench& bench) {
  const std::string name = fs::path{bench.sheet.name}.stem().string() + ".lua";
  chooseFile(bench, bench.text["window.save_as"], name,
             [&](const auto& path) { return saveAs(bench, path); });
}

Result<> saveAs(Workbench& bench, const fs::path& path) {
  Sheet& sheet = bench.sheet;
  if (Result<> written = writeBytes(path, sheet.editor.bytes()); !written) return written;
  Drafts::remove(sheet.draft);
  sheet.file = fullPath(path);
  sheet.key = sheet.file.string();
  sheet.name = path.filename().string();
  sheet.isTrace = false;
  sheet.fileTime = timeOf(path);
  sheet.original = sheet.editor.bytes();
  sheet.base = fingerprintOf(sheet.original);
  rememberFile(bench, sheet.file);
  bench.retell();
  bench.notice = Notice{bench.text("window.saved", fmt::arg("file", sheet.file.string()))};
  return {};
}

void discardEdits(Workbench& bench) {
  Sheet& sheet = bench.sheet;
  sheet.editor.buffer.replaceAll(sheet.original);
  sheet.base = fingerprintOf(sheet.original);
  Drafts::remove(sheet.draft);
  bench.notice.reset();
  if (!sheet.isTrace) runScript(bench, Landing::SamePlace);
}

Result<> keepDraft(Workbench& bench) {
  const Sheet& sheet = bench.sheet;
  return sheet.draftedRevision == sheet.editor.buffer.revision() ? Result<>{} : writeDraft(bench);
}

void leaveSheet(Workbench& bench, const std::function<void()>& leave) {
  const Result<> kept = writeDraft(bench);
  if (kept) return leave();
  const Text& text = bench.text;
  askUser(bench, text["window.draft_failed"],
          text("window.draft_failed_note", fmt::arg("reason", displayable(kept.failure().message))),
          {savingElsewhere(bench), {text["window.leave_anyway"], leave}});
}

void quit(Workbench& bench) {
  leaveSheet(bench, [&bench] { bench.closing = true; });
}

void warnOfOtherVersion(Workbench& bench, std::string_view messageKey) {
  bench.notice = Notice{bench.text[messageKey], Notice::Kind::Problem,
                        MenuItem{bench.text["window.reload"], [&] { reload(bench); }}};
}

bool noticeOutsideEdit(Workbench& bench) {
  Sheet& sheet = bench.sheet;
  if (sheet.file.empty()) return false;
  const fs::file_time_type time = timeOf(sheet.file);
  // Editors that save by renaming leave the file missing for a moment.
  if (time == fs::file_time_type::min() || std::exchange(sheet.fileTime, time) == time)
    return false;
  if (sheet.edited() && !sheet.isTrace) {
    const std::optional<std::string> bytes = bytesOnDisk(sheet.file);
    if (!bytes || *bytes == sheet.original) return false;
    sheet.original = *bytes;
  }
  if (sheet.edited()) {
    warnOfOtherVersion(bench, "window.changed_outside");
  } else {
    reload(bench);
  }
  return true;
}

}  // namespace moonscope::window
