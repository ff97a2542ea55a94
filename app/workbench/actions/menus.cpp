#include "app/workbench/actions/menus.h"

#include <algorithm>
#include <utility>

#include "app/workbench/actions/console_run.h"
#include "app/workbench/actions/documents.h"
#include "app/workbench/actions/modes.h"
#include "app/workbench/actions/recording.h"
#include "app/workbench/actions/saving.h"
#include "core/explain/narration/story.h"
#include "core/text/literal.h"

namespace moonscope::window {
namespace {

// Such as metatable.__index or registry.vector, which mean nothing to Lua.
bool hasMadeUpName(const Trace& trace, TableId table) {
  const NamedBy by = trace.names[table].by;
  if (by != NamedBy::Entry) return by == NamedBy::Metatable;
  const TableId holder = trace.table(table).holder;
  return trace.table(holder).library || hasMadeUpName(trace, holder);
}

// As Lua that can be run; none for a key or a table that has no name there.
std::optional<std::string> sourceOf(const Trace& trace, TableId table, Value key) {
  const std::string name = stemOfName(trace, table);
  const Naming naming = trace.names[table];
  // The console sees a variable as it is at the end of the script.
  const bool reached = naming.by == NamedBy::Variable
                           ? trace.findTable(name, trace.lastStep()) == table || !naming.shared
                           : tableName(trace, table) == name;
  if (!reached || hasMadeUpName(trace, table)) return std::nullopt;
  if (key.is(Kind::Table) && hasMadeUpName(trace, key.asTable())) return std::nullopt;
  if (key.isNil() || key.kind() > Kind::Table) return std::nullopt;
  const std::string written = literal(trace, key, SIZE_MAX);
  const bool unnamed =
      name.find('#') != name.npos || (key.is(Kind::Table) && written.find('#') != written.npos);
  if (unnamed) return std::nullopt;
  const std::string brief = name + subscript(trace, key);
  return brief.find("…") == brief.npos ? brief : fmt::format("{}[{}]", name, written);
}

}  // namespace

void openLessonsMenu(Workbench& bench, Point at) {
  bench.readLessons();
  const std::vector<Orphan> drafts = orphanedDrafts(bench);
  Menu menu{at};
  std::string previous;
  for (const Lesson& lesson : bench.lessons()) {
    const std::string edited = editedRemark(bench, drafts, keyOf(lesson));
    const bool open = &lesson == bench.lesson();
    if (open) menu.highlighted = menu.items.size();
    menu.items.push_back({fmt::format("{}. {}", menu.items.size() + 1, lesson.title),
                          [&bench, lesson] { openLesson(bench, lesson); },
                          edited.empty() && lesson.minutes > 0
                              ? bench.text()("window.minutes", fmt::arg("count", lesson.minutes))
                              : edited,
                          open});
    const std::string& own = bench.text()["words.own_lessons"];
    const std::string chapter = lesson.chapter.empty() ? own
                                : isUsersOwn(lesson)   ? own + " · " + lesson.chapter
                                                       : lesson.chapter;
    if (std::exchange(previous, chapter) != chapter) menu.items.back().heading = chapter;
  }
  for (const UnreadLesson& unread : bench.shelf().unread()) {
    menu.items.push_back({displayable(unread.file.filename().string()),
                          [&bench, why = unread.why] { bench.notices().report(why); },
                          bench.text()["lesson.unread"]});
  }
  menu.items.push_back(startingGroup(
      {bench.text()["window.example"], [&] { bench.notices().report(openExample(bench)); }}));
  bench.overlay() = std::move(menu);
}

void openCompareMenu(Workbench& bench, Point at) {
  Menu menu{at};
  for (const LuaVersion version : allVersions) {
    if (version == bench.options().version) continue;
    MenuItem item{bench.text()("window.with_version", fmt::arg("version", versionName(version)))};
    if (bench.release(version))
      item.action = [&bench, version] { compareWith(bench, Rival{version}); };
    item.checked = bench.mode().rival() != nullptr && bench.mode().rival()->version == version;
    menu.items.push_back(item);
  }
  const auto withFile = [&](const std::filesystem::path& path) -> Result<> {
    const Result<Script> script = readScript(path);
    if (!script) return script.failure();
    compareWith(bench, Rival{.script = *script});
    return {};
  };
  menu.items.push_back(startingGroup({bench.text()["window.with_script"], [&bench, withFile] {
                                        chooseFile(bench, bench.text()["window.compare"], {},
                                                   withFile);
                                      }}));
  menu.items.push_back({bench.text()["window.with_copy"], [&] {
                          const Script copy{bench.text()["window.copy_name"],
                                            bench.script().editor.bytes(), bench.script().folder};
                          compareWith(bench, Rival{.script = copy});
                        }});
  if (bench.mode().rival() != nullptr) {
    menu.items.push_back(
        startingGroup({bench.text()["window.stop_comparing"], [&] { stopComparing(bench); }}));
  }
  bench.overlay() = std::move(menu);
}

std::string speedName(double speed) { return fmt::format("{}×", speed); }

void openSpeedMenu(Workbench& bench, Point at) {
  Menu menu{at};
  for (const double speed : Playback::speeds) {
    menu.items.push_back({speedName(speed), [&bench, speed] { bench.settings().speed = speed; }, "",
                          speed == bench.settings().speed});
  }
  bench.overlay() = std::move(menu);
}

void openSlotMenu(Workbench& bench, std::size_t side, TableId table, Place place, Point at) {
  const std::shared_ptr<Run> run = bench.run();
  const Replay& replay = run->playback.sides()[side].replay();
  const Story story = storyOf(replay, table, place, bench.text(), bench.library());
  const Text& text = bench.text();
  run->playback.pause();
  Menu menu{at};
  if (story.step != Step{}) {
    const Comparison* comparison = run->playback.comparison();
    const Steps steps =
        comparison != nullptr ? comparison->alignedWith(side, story.step) : Steps{story.step};
    menu.items.push_back({text("window.go_to_step",
                               fmt::arg("step", grouped(replay.events().countShown(
                                                    {.library = bench.library()}, story.step)))),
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
  if (!menu.items.empty()) bench.overlay() = std::move(menu);
}

void openRunOptions(Workbench& bench) {
  const Text& text = bench.text();
  const RunOptions& options = bench.options();
  Form form{text["window.run_options"], text["window.run"]};
  const auto seed = form.addField(text["window.seed_field"], std::to_string(options.seed));
  const auto time =
      form.addField(text["window.time_limit"], fmt::format("{}", options.limits.time.count()));
  const auto memory =
      form.addField(text[bench.browser() ? "window.memory_limit_page" : "window.memory_limit"],
                    grouped(options.limits.memoryMib));
  const auto events = form.addField(text["window.event_limit"], grouped(options.limits.events));
  const auto trust = form.addSwitch(
      {text["window.trust"],
       text[bench.browser() ? "window.trust_desktop_only" : "window.trust_note"], options.trusted});
  form.submit = [=, &bench, &text](const Form& filled) -> Result<> {
    RunOptions chosen = bench.options();
    double seconds = 0;
    for (const Result<>& read :
         {readNumber(filled.field(seed), 0U, UINT32_MAX, text, chosen.seed),
          readNumber(filled.field(time), 0.01, 86400.0, text, seconds),
          readNumber<std::uint64_t>(filled.field(memory), 1, 1U << 20U, text,
                                    chosen.limits.memoryMib),
          readNumber(filled.field(events), 1U, 4'000'000'000U, text, chosen.limits.events)}) {
      if (!read) return read;
    }
    chosen.limits.time = std::chrono::duration<double>{seconds};
    chosen.trusted = filled.isOn(trust);
    if (chosen.trusted && bench.browser()) return Failure{text["window.trust_desktop_only"]};
    bench.options() = chosen;
    runScript(bench, Landing::SamePlace);
    return {};
  };
  bench.overlay() = std::move(form);
}

MenuItem startingGroup(MenuItem item) {
  item.startsGroup = true;
  return item;
}

std::string editedRemark(const Workbench& bench, const std::vector<Orphan>& drafts,
                         const std::string& key) {
  const bool edited = key == bench.script().key
                          ? bench.script().edited()
                          : std::any_of(drafts.begin(), drafts.end(),
                                        [&](const Orphan& each) { return each.key == key; });
  return edited ? bench.text()["window.edited"] : "";
}

}  // namespace moonscope::window
