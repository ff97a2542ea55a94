#include "app/workbench/actions/command_menus.h"

#include <fmt/chrono.h>

#include "app/ui/editor/line_edits.h"
#include "app/ui/keys.h"
#include "app/workbench/actions/commands.h"
#include "app/workbench/actions/documents.h"
#include "app/workbench/actions/editing.h"
#include "app/workbench/actions/menus.h"
#include "app/workbench/actions/saving.h"
#include "core/text/literal.h"

namespace moonscope::window {
namespace {

MenuItem commandItem(Workbench& bench, Command command) {
  return {bench.text()[entryOf(command).label], [&bench, command] { perform(bench, command); },
          keyHint(command)};
}

std::string clockTime(std::filesystem::file_time_type time) {
  const auto written = std::chrono::time_point_cast<std::chrono::system_clock::duration>(
      std::chrono::file_clock::to_sys(time));
  return fmt::format("{:%F %T}", fmt::localtime(std::chrono::system_clock::to_time_t(written)));
}

MenuItem draftItem(Workbench& bench, const Orphan& draft) {
  const std::string name = displayable(std::filesystem::path{draft.key}.filename().string());
  return {bench.text()("window.draft_of", fmt::arg("name", name)),
          [&bench, draft] { openDraft(bench, draft); }, clockTime(draft.time)};
}

MenuItem languageItem(Workbench& bench, Language language, std::string name) {
  const auto choose = [&bench, language] {
    bench.settings().language = language;
    bench.notices().report(bench.setLanguage(language));
  };
  return {std::move(name), choose, "", bench.text().language() == language};
}

}  // namespace

void openFileMenu(Workbench& bench, Point at) {
  const std::vector<Orphan> drafts = orphanedDrafts(bench);
  Menu menu{at};
  for (const Command command : {Command::New, Command::Open, Command::Save, Command::SaveAs}) {
    menu.items.push_back(commandItem(bench, command));
  }
  MenuItem& discard = menu.items.emplace_back(MenuItem{bench.text()["window.discard_edits"]});
  if (bench.script().edited()) discard.action = [&] { discardEdits(bench); };
  for (const std::string& file : bench.settings().recentFiles) {
    const std::filesystem::path path{file};
    const std::string edited = editedRemark(bench, drafts, file);
    const std::string whence =
        bench.browser() ? clockTime(timeOf(path)) : path.parent_path().filename().string();
    menu.items.push_back({path.filename().string(),
                          [&bench, path] { bench.notices().report(openFile(bench, path)); },
                          edited.empty() ? whence : edited});
    menu.items.back().startsGroup = file == bench.settings().recentFiles.front();
  }
  for (const Orphan& draft : drafts) {
    menu.items.push_back(draftItem(bench, draft));
    menu.items.back().startsGroup = &draft == drafts.data();
  }
  if (!bench.browser()) menu.items.push_back(startingGroup(commandItem(bench, Command::Quit)));
  bench.overlay() = std::move(menu);
}

void openViewMenu(Workbench& bench, Point at) {
  const bool showsLibrary = bench.library() == LibraryTables::Shown;
  const auto toggleLibrary = [&bench, showsLibrary] {
    bench.showLibrary(showsLibrary ? LibraryTables::Hidden : LibraryTables::Shown);
    if (bench.run() && !bench.run()->asking())
      bench.run()->playback.seek(bench.run()->playback.step());
  };
  bench.overlay() =
      Menu{at,
           {commandItem(bench, Command::ShowSource),
            commandItem(bench, Command::SwitchTheme),
            commandItem(bench, Command::LargerText),
            commandItem(bench, Command::SmallerText),
            commandItem(bench, Command::NormalText),
            {bench.text()["window.reset_panels"], [&] { bench.settings().panels = {}; }},
            startingGroup({bench.text()["window.library_tables"], toggleLibrary, "", showsLibrary}),
            startingGroup(languageItem(bench, Language::English, "English")),
            languageItem(bench, Language::Chinese, "简体中文"),
            startingGroup(commandItem(bench, Command::Help))}};
}

void openScriptMenu(Workbench& bench, Point at) {
  editScript(bench);
  const TextBuffer& script = bench.script().editor.buffer;
  const auto keyItem = [&bench](std::string_view label, KeyPress key) {
    return MenuItem{bench.text()[label], [&bench, key] { pressInScript(bench, key); },
                    keyName(key)};
  };
  const auto onlyIf = [](bool possible, MenuItem item) {
    if (!possible) item.action = nullptr;
    return item;
  };
  const bool selects = !script.selection().empty();
  bench.overlay() =
      Menu{at,
           {onlyIf(script.canUndo(), keyItem("editor.undo", {'Z', keys::control})),
            onlyIf(script.canRedo(), keyItem("editor.redo", {'Y', keys::control})),
            startingGroup(onlyIf(selects, keyItem("editor.cut", {'X', keys::control}))),
            onlyIf(selects, keyItem("editor.copy", {'C', keys::control})),
            // A page is given the clipboard only for the browser's own key.
            onlyIf(!bench.browser(), keyItem("editor.paste", {'V', keys::control})),
            keyItem("editor.select_all", {'A', keys::control}),
            startingGroup(commandItem(bench, Command::Comment)),
            {bench.text()["editor.indent"], [&bench] { indentLines(bench.script().editor.buffer); },
             keyHint(Command::Indent)},
            keyItem("editor.unindent", {keys::tab, keys::shift}),
            startingGroup(commandItem(bench, Command::Find)),
            commandItem(bench, Command::Replace),
            commandItem(bench, Command::GoToLine)}};
}

}  // namespace moonscope::window
