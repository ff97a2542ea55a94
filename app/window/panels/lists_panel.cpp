// Under the script: the tables, the search among them, and what the script has printed.
#include "app/ui/editor/text_views.h"
#include "app/window/panels/panels.h"
#include "app/workbench/actions/navigation.h"
#include "core/text/literal.h"

namespace moonscope::window {
namespace {

constexpr float listRowHeight = 30;
constexpr float outputRowHeight = 23;

void drawRemark(const Ui& ui, Area area, std::string_view key) {
  ui.label(area.cutTop(listRowHeight).inset(10, 0), ui.text[key], sans(14, ui.theme.muted));
}

void drawTabs(Ui& ui, Workbench& bench, Area row) {
  const Area lens = row.cutRight(buttonHeight);
  if (ui.button(lens, "", Look::Quiet, hintFor(ui, Command::Search)))
    perform(bench, Command::Search);
  const Point middle = lens.centre();
  ui.painter(middle)(scene::Box{{-7, -7, 11, 11}, 5.5F, {}, {ui.theme.muted, 1.5F}});
  ui.painter(middle)(scene::Line{{{2.5F, 2.5F}, {7, 7}}, {ui.theme.muted, 1.6F}});

  const bool values = bench.run()->playback.topic() == Topic::Values;
  const std::size_t printed = bench.run()->outputLinesShown();
  for (const auto& [tab, name] :
       {std::pair{Tab::Tables, values ? "window.values" : "window.tables"},
        {Tab::Output, "window.output"},
        {Tab::Profile, "window.profile"}}) {
    const std::string words =
        ui.text[name] + (tab == Tab::Output && printed > 0 ? " " + grouped(printed) : "");
    const bool chosen = bench.mode().tab() == tab;
    const Area place = row.cutLeft(std::min(ui.width(words, bold(14, {})) + 18, row.width));
    const Touch touch = ui.touch(place);
    const Pen pen = chosen ? bold(14, ui.theme.accent)
                           : sans(14, touch.hovered ? ui.theme.text : ui.theme.muted);
    ui.label(place, words, pen.aligned(Align::Centre));
    if (touch.clicked && tab == Tab::Profile) perform(bench, Command::Profile);
    if (touch.clicked && tab != Tab::Profile) bench.showTab(tab);
  }
}

std::string summaryOf(const Text& text, const Cursor& cursor, TableId table) {
  const TableInfo& info = cursor.trace().table(table);
  std::string summary;
  const auto add = [&](const std::string& part) {
    summary += (summary.empty() ? "" : " · ") + part;
  };
  // Tables made in a loop share their name.
  if (info.site && cursor.trace().siteCosts.at(info.site.value).tablesMade > 1)
    add(fmt::format("#{}", table.value));
  if (info.site && !info.library)
    add(text("window.line", fmt::arg("line", cursor.trace().site(info.site).line)));
  if (const auto state = cursor.replay().table(table)) {
    if (!state->array.empty()) add(text.counted("window.slots", state->array.size()));
    if (!state->nodes.empty()) add(text.counted("window.nodes", state->nodes.size()));
  } else {
    add(text[info.freed != Step{} && info.freed <= cursor.step() ? "window.freed"
                                                                 : "window.not_yet"]);
  }
  return summary;
}

void drawTableRow(Ui& ui, Workbench& bench, TableId table, Area row) {
  Cursor& cursor = bench.run()->playback.lead();
  const bool shown = cursor.table() == table;
  const bool pinned = cursor.pinned == table;
  const Area pin = row.inset(0, 2).cutRight(26);
  if (shown || pinned) {
    const Touch touch = ui.touch(pin);
    if (touch.hovered) ui.tip(ui.text[pinned ? "window.unpin" : "window.pin"]);
    if (touch.clicked) cursor.pinned = pinned ? TableId{} : table;
  }
  if (ui.row(row.inset(0, 1), shown).clicked) {
    if (cursor.pinned) cursor.pinned = table;
    showTable(bench, table);
  }
  if (shown || pinned) {
    const Color ink = pinned ? ui.theme.accent : ui.theme.muted;
    ui.painter(pin.centre())(scene::Box{{-4, -7, 8, 8}, 4, pinned ? ink : Color{}, {ink, 1.3F}});
    ui.painter(pin.centre())(scene::Line{{{0, 1}, {0, 7}}, {ink, 1.4F}});
  }
  row.cutRight(28);
  row.cutLeft(10);
  const Color ink = cursor.replay().table(table) ? ui.theme.text : faded(ui.theme.muted, 0.8F);
  row.cutLeft(ui.label(row, tableName(cursor.trace(), table), mono(15, ink)), 10);
  ui.label(row, summaryOf(ui.text, cursor, table), sans(13, ui.theme.muted).aligned(Align::Right));
}

void drawTables(Ui& ui, Workbench& bench, Area area) {
  const Trace& trace = *bench.run()->trace;
  const std::vector<TableId>& made = trace.scriptTables;
  const auto madeBy = [&](Step step) {
    const auto end = std::partition_point(
        made.begin(), made.end(), [&](TableId each) { return trace.table(each).created <= step; });
    return convert<std::size_t>(end - made.begin());
  };
  const std::size_t own =
      bench.mode().predicts() ? madeBy(bench.run()->visibleStep()) : made.size();
  const std::size_t count =
      own + (bench.library() == LibraryTables::Shown ? trace.libraryTables.size() : 0);
  if (count == 0) return drawRemark(ui, area, "window.no_steps");
  std::optional<std::size_t> current;
  if (const TableId shown = bench.run()->playback.lead().table();
      shown && !trace.table(shown).library) {
    current = std::max<std::size_t>(madeBy(trace.table(shown).created), 1) - 1;
  }
  ui.list("tables", area, count, listRowHeight, current, [&](std::size_t index, Area row) {
    drawTableRow(ui, bench, index < own ? made[index] : trace.libraryTables[index - own], row);
  });
}

// Every value that a variable or an entry was given, to pick one whose bytes to see.
void drawValues(Ui& ui, Run& run, Area area) {
  const Trace& trace = *run.trace;
  const std::vector<Step>& steps = trace.topicSteps.at(ordinal(Topic::Values));
  const auto current = convert<std::size_t>(
      std::lower_bound(steps.begin(), steps.end(), run.playback.step()) - steps.begin());
  ui.list("values", area, steps.size(), listRowHeight, current, [&](std::size_t index, Area row) {
    const auto& bytes = std::get<event::Bytes>(run.playback.lead().events().at(steps[index]).event);
    const std::string name = !bytes.owner && bytes.subject.is(Kind::String)
                                 ? std::string{trace.strings[bytes.subject.asString()]}
                             : bytes.owner ? indexing(trace, bytes.owner, bytes.subject)
                                           : "?";
    const std::string value = literal(trace, bytes.value);
    const std::string words = name + " = " + (value == name ? "{…}" : value);
    if (ui.row(row.inset(0, 1), index == current).clicked)
      run.playback.seek(steps[index], Motion::Forward);
    ui.label(row.inset(10, 0), words, mono(14, index <= current ? ui.theme.text : ui.theme.muted));
  });
}

void drawMatches(Ui& ui, Workbench& bench, Area area) {
  Run& run = *bench.run();
  if (run.search.matches.empty() && bench.tasks().find(TaskKind::Search) == nullptr &&
      !bench.keyboard().search.bytes().empty()) {
    return drawRemark(ui, area, "window.no_match");
  }
  ui.list("matches", area, run.search.matches.size(), listRowHeight, run.search.chosen,
          [&](std::size_t index, Area row) {
            if (ui.row(row.inset(0, 1), index == run.search.chosen).pressed) {
              run.search.chosen = index;
              showMatch(bench);
            }
            ui.label(row.inset(10, 0), run.search.matches[index].label, mono(14, ui.theme.text));
          });
}

void drawOutputLine(Ui& ui, Run& run, std::size_t index, Area row) {
  const OutputLine& line = run.output[index];
  std::string words{run.textOf(index)};
  for (std::size_t tab = 0; (tab = words.find('\t', tab)) != words.npos;)
    words.replace(tab, 1, "  ");
  const Pen pen = mono(14, line.stream == Stream::Error ? ui.theme.bad : ui.theme.text);
  const Touch touch = ui.row(row, line.step >= run.visibleStep());
  ui.label(row.inset(10, 0), words, pen);
  if (touch.hovered && ui.width(words, pen) > row.width - 20) ui.tip(words);
  if (touch.clicked) run.playback.seek(line.step);
}

// Under the tables, so that a result is seen without changing tabs.
void drawLatestOutput(Ui& ui, Run& run, Area& area) {
  const std::size_t count = run.outputLinesShown();
  if (count == 0) return;
  Area row = area.cutBottom(24, 3);
  ui.fill(area.cutBottom(1).inset(8, 0), faded(ui.theme.border, 0.7F));
  row.cutLeft(10);
  const char* label = run.outputLinesBefore() < count ? "window.printed_later" : "window.printed";
  row.cutLeft(ui.label(row, ui.text[label], sans(13, ui.theme.muted)), 6);
  drawOutputLine(ui, run, count - 1, row);
}

void drawOutput(Ui& ui, Run& run, Area area) {
  const std::size_t count = run.outputLinesShown();
  if (count == 0) return drawRemark(ui, area, "window.no_output");
  const std::size_t before = run.outputLinesBefore();
  const std::size_t rows = count + (before < count ? 1 : 0);
  ui.list("output", area, rows, outputRowHeight, rows - 1, [&](std::size_t index, Area row) {
    if (index != before) return drawOutputLine(ui, run, index - (index > before ? 1 : 0), row);
    ui.label(row.inset(10, 0), ui.text["window.printed_later"], sans(13, ui.theme.muted));
  });
}

}  // namespace

void drawLists(Ui& ui, Workbench& bench, Area area) {
  area = area.inset(7, 7);
  const Area header = area.cutTop(buttonHeight, 4);
  if (ui.anyPress() && !area.inset(0, -34).contains(ui.mouse()))
    bench.keyboard().takeFrom(Focus::Search);
  if (bench.keyboard().focus() == Focus::Search && !bench.run()->asking()) {
    drawField(ui, header.inset(3, 0), bench.keyboard().search,
              {.placeholder = ui.text["window.search_hint"], .size = 14});
    return drawMatches(ui, bench, area);
  }
  drawTabs(ui, bench, header);
  if (bench.mode().tab() == Tab::Output) return drawOutput(ui, *bench.run(), area);
  drawLatestOutput(ui, *bench.run(), area);
  if (bench.run()->playback.topic() == Topic::Values) return drawValues(ui, *bench.run(), area);
  drawTables(ui, bench, area);
}

}  // namespace moonscope::window
