#include "app/workbench/menus.h"

#include <fmt/chrono.h>

#include <algorithm>

#include "app/workbench/commands.h"
#include "app/workbench/documents.h"
#include "app/workbench/running.h"
#include "app/workbench/saving.h"
#include "app/workbench/topics.h"
#include "app/workbench/wording.h"
#include "core/explain/narration/story.h"
#include "core/text/literal.h"

namespace moonscope::window {
namespace {

MenuItem commandItem(Workbench& bench, std::string_view name) {
  return {bench.text[name], [&bench, name] { perform(bench, name); }, keyHint(name)};
}

MenuItem startingGroup(MenuItem item) {
  item.startsGroup = true;
  return item;
}

std::string editedRemark(const Workbench& bench, const std::vector<Orphan>& drafts,
                         const std::string& key) {
  const bool edited = key == bench.sheet.key
                          ? bench.sheet.edited()
                          : std::any_of(drafts.begin(), drafts.end(),
                                        [&](const Orphan& each) { return each.key == key; });
  return edited ? bench.text["window.edited"] : "";
}

MenuItem draftItem(Workbench& bench, const Orphan& draft) {
  const auto written = std::chrono::time_point_cast<std::chrono::system_clock::duration>(
      std::chrono::file_clock::to_sys(draft.time));
  const std::string name = displayable(std::filesystem::path{draft.key}.filename().string());
  return {bench.text("window.draft_of", fmt::arg("name", name)),
          [&bench, draft] { openDraft(bench, draft); },
          fmt::format("{:%F %R}", fmt::localtime(std::chrono::system_clock::to_time_t(written)))};
}

MenuItem languageItem(Workbench& bench, Language language, std::string name) {
  const auto choose = [&bench, language] {
    bench.settings.language = language;
    bench.report(bench.setLanguage(language));
  };
  return {std::move(name), choose, "", bench.text.language() == language};
}

// As Lua that can be run; none for a key or a table that has no name there.
std::optional<std::string> sourceOf(const Trace& trace, TableId table, Value key) {
  const std::string name = stemOfName(trace, table);
  const Naming naming = trace.names[table];
  // The console sees a variable as it is at the end of the script.
  const bool reached = naming.by == NamedBy::Variable
                           ? trace.findTable(name, trace.lastStep()) == table || !naming.shared
                           : tableName(trace, table) == name;
  if (!reached) return std::nullopt;
  if (key.isNil() || key.kind() > Kind::Table) return std::nullopt;
  const std::string written = literal(trace, key, SIZE_MAX);
  const bool unnamed =
      name.find('#') != name.npos || (key.is(Kind::Table) && written.find('#') != written.npos);
  if (unnamed) return std::nullopt;
  const std::string brief = name + subscript(trace, key);
  return brief.find("…") == brief.npos ? brief : fmt::format("{}[{}]", name, written);
}

Result<> applyRunOptions(Workbench& bench, const Form& form) {
  RunOptions options = bench.options;
  const Text& text = bench.text;
  double seconds = 0;
  for (const Result<>& read :
       {readNumber(form.fields[0], 0U, UINT32_MAX, text, options.seed),
        readNumber(form.fields[1], 0.01, 86400.0, text, seconds),
        readNumber<std::uint64_t>(form.fields[2], 1, 1U << 20U, text, options.limits.memoryMib),
        readNumber(form.fields[3], 1U, 4'000'000'000U, text, options.limits.events)}) {
    if (!read) return read;
  }
  options.limits.time = std::chrono::duration<double>{seconds};
  options.trusted = form.switches[0].on;
  bench.options = options;
  runScript(bench, Landing::SamePlace);
  return {};
}

}  // namespace

void openLessonsMenu(Workbench& bench, Point at) {
  const std::vector<Orphan> drafts = orphanedDrafts(bench);
  Menu menu{at};
  for (const Lesson& lesson : bench.lessons) {
    const std::string edited = editedRemark(bench, drafts, keyOf(lesson));
    const bool open = &lesson == bench.lesson();
    if (open) menu.highlighted = menu.items.size();
    menu.items.push_back(
        {fmt::format("{}. {}", menu.items.size() + 1, lesson.title),
         [&] { openLesson(bench, lesson); },
         edited.empty() ? bench.text("window.minutes", fmt::arg("count", lesson.minutes)) : edited,
         open});
  }
  menu.items.push_back(
      startingGroup({bench.text["window.example"], [&] { bench.report(openExample(bench)); }}));
  bench.overlay = std::move(menu);
}

void openFileMenu(Workbench& bench, Point at) {
  const std::vector<Orphan> drafts = orphanedDrafts(bench);
  Menu menu{at};
  for (const std::string_view name :
       {"window.new", "window.open", "window.save", "window.save_as"}) {
    menu.items.push_back(commandItem(bench, name));
  }
  MenuItem& discard = menu.items.emplace_back(MenuItem{bench.text["window.discard_edits"]});
  if (bench.sheet.edited()) discard.action = [&] { discardEdits(bench); };
  for (const std::string& file : bench.settings.recentFiles) {
    const std::filesystem::path path{file};
    const std::string edited = editedRemark(bench, drafts, file);
    menu.items.push_back({path.filename().string(),
                          [&bench, path] { bench.report(openFile(bench, path)); },
                          edited.empty() ? path.parent_path().filename().string() : edited, false,
                          file == bench.settings.recentFiles.front()});
  }
  for (const Orphan& draft : drafts) {
    menu.items.push_back(draftItem(bench, draft));
    menu.items.back().startsGroup = &draft == drafts.data();
  }
  menu.items.push_back(startingGroup(commandItem(bench, "window.quit")));
  bench.overlay = std::move(menu);
}

void openCompareMenu(Workbench& bench, Point at) {
  Menu menu{at};
  for (const LuaVersion version : allVersions) {
    if (version == bench.options.version) continue;
    MenuItem item{bench.text("window.with_version", fmt::arg("version", versionName(version)))};
    if (bench.releases[ordinal(version)])
      item.action = [&bench, version] { compareWith(bench, Rival{version}); };
    item.checked = bench.rival && bench.rival->version == version;
    menu.items.push_back(item);
  }
  const auto withFile = [&](const std::filesystem::path& path) -> Result<> {
    const Result<Script> script = readScript(path);
    if (!script) return script.failure();
    compareWith(bench, Rival{.script = *script});
    return {};
  };
  menu.items.push_back(startingGroup({bench.text["window.with_script"], [&bench, withFile] {
                                        chooseFile(bench, bench.text["window.compare"], {},
                                                   withFile);
                                      }}));
  menu.items.push_back({bench.text["window.with_copy"], [&] {
                          const Script copy{bench.text["window.copy_name"],
                                            bench.sheet.editor.bytes(),
                                            bench.sheet.file.parent_path()};
                          compareWith(bench, Rival{.script = copy});
                        }});
  if (bench.rival) {
    menu.items.push_back(startingGroup(
        {bench.text["window.stop_comparing"], [&] { compareWith(bench, std::nullopt); }}));
  }
  bench.overlay = std::move(menu);
}

void openViewMenu(Workbench& bench, Point at) {
  const auto toggleLibrary = [&] {
    bench.showsLibrary = !bench.showsLibrary;
    if (!bench.run) return;
    bench.run->playback.showsLibrary = bench.showsLibrary;
    if (!bench.run->asking()) bench.run->playback.seek(bench.run->playback.step());
  };
  bench.overlay = Menu{
      at,
      {commandItem(bench, "window.switch_theme"),
       commandItem(bench, "window.larger_text"),
       commandItem(bench, "window.smaller_text"),
       commandItem(bench, "window.normal_text"),
       {bench.text["window.reset_panels"], [&] { bench.settings.panels = {}; }},
       startingGroup({bench.text["window.library_tables"], toggleLibrary, "", bench.showsLibrary}),
       startingGroup(languageItem(bench, Language::English, "English")),
       languageItem(bench, Language::Chinese, "简体中文"),
       startingGroup(commandItem(bench, "window.help"))}};
}

std::string speedName(double speed) { return fmt::format("{}×", speed); }

void openSpeedMenu(Workbench& bench, Point at) {
  Menu menu{at};
  for (const double speed : Playback::speeds) {
    menu.items.push_back({speedName(speed), [&bench, speed] { bench.settings.speed = speed; }, "",
                          speed == bench.settings.speed});
  }
  bench.overlay = std::move(menu);
}

void openSlotMenu(Workbench& bench, std::size_t side, TableId table, Place place, Point at) {
  const std::shared_ptr<Run> run = bench.run;
  const Replay& replay = run->playback.sides()[side].replay();
  const Story story = storyOf(replay, table, place, bench.text);
  const Text& text = bench.text;
  run->playback.pause();
  Menu menu{at};
  if (story.step != Step{}) {
    const Comparison* comparison = run->playback.comparison();
    const Steps steps =
        comparison != nullptr ? comparison->alignedWith(side, story.step) : Steps{story.step};
    menu.items.push_back({text("window.go_to_step", fmt::arg("step", grouped(story.step.number))),
                          [run, steps] { run->playback.show(steps); }});
  }
  if (story.link) {
    menu.items.push_back(
        {text("window.show_table", fmt::arg("table", tableName(replay.trace(), story.link))),
         [run, side, story] { run->playback.sides()[side].choose(story.link); }});
  }
  if (side == 0 && !replay.table(table)->valueAt(place).isNil() &&
      offersTopic(bench, Topic::Values)) {
    menu.items.push_back(
        {text["window.show_bytes"], [=, &bench] { showBytes(bench, table, place); }});
  }
  if (const auto source = sourceOf(replay.trace(), table, replay.table(table)->keyAt(place))) {
    for (const auto& [name, line] :
         {std::pair{"window.look_up", *source}, {"window.delete", *source + " = nil"}}) {
      menu.items.push_back(
          {text[name], [&bench, typed = line] { runInConsole(bench, typed); }, line});
    }
  }
  if (!menu.items.empty()) bench.overlay = std::move(menu);
}

void openRunOptions(Workbench& bench) {
  const Text& text = bench.text;
  const RunOptions& options = bench.options;
  Form form{text["window.run_options"], text["window.run"]};
  form.addField(text["window.seed_field"], std::to_string(options.seed));
  form.addField(text["window.time_limit"], fmt::format("{}", options.limits.time.count()));
  form.addField(text["window.memory_limit"], grouped(options.limits.memoryMib));
  form.addField(text["window.event_limit"], grouped(options.limits.events));
  form.switches.push_back({text["window.trust"], text["window.trust_note"], options.trusted});
  form.submit = [&](const Form& filled) { return applyRunOptions(bench, filled); };
  bench.overlay = std::move(form);
}

}  // namespace moonscope::window
