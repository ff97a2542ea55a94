// Under the script: the tables, the search among them, and what the script has printed.
#include <fmt/ranges.h>

#include "app/ui/editor/text_views.h"
#include "app/window/panels/output_rows.h"
#include "app/window/panels/panels.h"
#include "app/workbench/actions/navigation.h"
#include "core/text/literal.h"

namespace moonscope::window {
namespace {

constexpr float listRowHeight = 30;
constexpr float outputRowHeight = 23;
constexpr float endingOutputShare = 0.6F;
constexpr float rowMargin = 10;

void drawRemark(const Ui& ui, Rect area, std::string_view key) {
  ui.label(area.cutTop(listRowHeight).inset(rowMargin, 0), ui.text[key], ui.note);
}

void drawTabs(Ui& ui, Workbench& bench, Rect row) {
  const Rect lens = row.cutRight(buttonHeight);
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
    const Rect place = row.cutLeft(std::min(ui.width(words, bold(14, {})) + 18, row.width));
    const Touch touch = ui.touch(place);
    const Pen pen = chosen ? bold(14, ui.theme.accent)
                           : sans(14, touch.hovered ? ui.theme.text : ui.theme.muted);
    ui.label(place, words, pen.aligned(Align::Centre));
    if (touch.clicked && tab == Tab::Profile) perform(bench, Command::Profile);
    if (touch.clicked && tab != Tab::Profile) bench.showTab(tab);
  }
}

std::string summaryOf(const Ui& ui, const Cursor& cursor, TableId table) {
  const Trace& trace = cursor.trace();
  const TableInfo& info = trace.table(table);
  std::vector<std::string> parts;
  // Tables made in a loop share their name.
  if (info.site && trace.siteCosts.at(info.site.value).tablesMade > 1)
    parts.push_back(fmt::format("#{}", table.value));
  if (info.site && !info.library) parts.push_back(lineName(ui, trace.site(info.site).line));
  if (const auto state = cursor.replay().table(table)) {
    if (!state->array.empty())
      parts.push_back(ui.text.counted("window.slots", state->array.size()));
    if (!state->nodes.empty())
      parts.push_back(ui.text.counted("window.nodes", state->nodes.size()));
  } else {
    parts.push_back(ui.text[info.isFreedBy(cursor.step()) ? "window.freed" : "window.not_yet"]);
  }
  return fmt::format("{}", fmt::join(parts, " · "));
}

void drawTableRow(Ui& ui, Workbench& bench, TableId table, Rect row) {
  Cursor& cursor = bench.run()->playback.lead();
  const bool shown = cursor.table() == table;
  const bool pinned = cursor.pinned == table;
  const Rect pin = row.inset(0, 2).cutRight(26);
  if (shown || pinned) {
    const Touch touch = ui.touch(pin);
    if (touch.hovered) ui.tip(ui.text[pinned ? "window.unpin" : "window.pin"]);
    if (touch.clicked) cursor.pinned = pinned ? TableId{} : table;
  }
  if (ui.row(row.inset(0, 1), chosenIf(shown)).clicked) {
    if (cursor.pinned) cursor.pinned = table;
    showTable(bench, table);
  }
  if (shown || pinned) {
    const Color ink = pinned ? ui.theme.accent : ui.theme.muted;
    ui.painter(pin.centre())(scene::Box{{-4, -7, 8, 8}, 4, pinned ? ink : Color{}, {ink, 1.3F}});
    ui.painter(pin.centre())(scene::Line{{{0, 1}, {0, 7}}, {ink, 1.4F}});
  }
  row.cutRight(28);
  row.cutLeft(rowMargin);
  const Color ink = cursor.replay().table(table) ? ui.theme.text : faded(ui.theme.muted, 0.8F);
  ui.labelLeft(row, tableName(cursor.trace(), table), mono(15, ink), 10);
  ui.labelRight(row, summaryOf(ui, cursor, table), ui.small);
}

void drawTables(Ui& ui, Workbench& bench, Rect area) {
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
  ui.list("tables", area, count, listRowHeight, current, [&](std::size_t index, Rect row) {
    drawTableRow(ui, bench, index < own ? made[index] : trace.libraryTables[index - own], row);
  });
}

// Every value that a variable or an entry was given, to pick one whose bytes to see.
void drawValues(Ui& ui, Run& run, Rect area) {
  const Trace& trace = *run.trace;
  const std::vector<Step>& steps = trace.topicSteps.at(ordinal(Topic::Values));
  const auto current = convert<std::size_t>(
      std::lower_bound(steps.begin(), steps.end(), run.playback.step()) - steps.begin());
  ui.list("values", area, steps.size(), listRowHeight, current, [&](std::size_t index, Rect row) {
    const auto& bytes = std::get<event::Bytes>(run.playback.lead().events().at(steps[index]).event);
    const std::string name = !bytes.owner && bytes.subject.is(Kind::String)
                                 ? std::string{trace.strings[bytes.subject.asString()]}
                             : bytes.owner ? indexing(trace, bytes.owner, bytes.subject)
                                           : "?";
    const std::string words = name + " = " + literalIn(trace, name, bytes.value);
    if (ui.row(row.inset(0, 1), chosenIf(index == current)).clicked)
      run.playback.seek(steps[index], Motion::Forward);
    ui.label(row.inset(rowMargin, 0), words,
             mono(14, index <= current ? ui.theme.text : ui.theme.muted));
  });
}

void drawMatches(Ui& ui, Workbench& bench, Rect area) {
  Run& run = *bench.run();
  if (run.search.matches.empty() && bench.tasks().find(TaskKind::Search) == nullptr &&
      !bench.keyboard().search.bytes().empty()) {
    return drawRemark(ui, area, "window.no_match");
  }
  ui.list("matches", area, run.search.matches.size(), listRowHeight, run.search.chosen,
          [&](std::size_t index, Rect row) {
            if (ui.row(row.inset(0, 1), chosenIf(index == run.search.chosen)).pressed) {
              run.search.chosen = index;
              showMatch(bench);
            }
            ui.label(row.inset(rowMargin, 0), run.search.matches[index].label,
                     mono(14, ui.theme.text));
          });
}

void drawOutputLine(Ui& ui, Run& run, std::size_t index, Rect row) {
  const OutputLine& line = run.output[index];
  const std::string words = withoutTabs(run.textOf(index));
  const Pen pen = mono(14, line.stream == Stream::Error ? ui.theme.bad : ui.theme.text);
  const Touch touch = ui.row(row);
  ui.label(row.inset(rowMargin, 0), words, pen);
  if (touch.hovered && ui.width(words, pen) > row.width - 2 * rowMargin) ui.tip(words);
  if (touch.clicked) run.playback.seek(line.step);
}

// Under the tables, so that a result is seen without changing tabs. The ending has more of it.
void drawLatestOutput(Ui& ui, Run& run, Rect& area) {
  const std::size_t count = run.outputLinesShown();
  if (count == 0) return;
  const auto room = convert<std::size_t>(area.height * endingOutputShare / outputRowHeight);
  const std::size_t shown = run.playback.atEnd() ? std::clamp<std::size_t>(room, 1, count) : 1;
  Rect rows = area.cutBottom(outputRowHeight * convert<float>(shown), 3);
  ui.rule(area.cutBottom(1).inset(8, 0));
  rows.cutLeft(rowMargin);
  const std::string& heading = ui.text["window.printed"];
  ui.label(rows.cutLeft(ui.width(heading, ui.small) + 1, 6).cutTop(outputRowHeight), heading,
           ui.small);
  for (std::size_t index = count - shown; index < count; ++index)
    drawOutputLine(ui, run, index, rows.cutTop(outputRowHeight));
}

void drawOutput(Ui& ui, Run& run, Rect area) {
  const std::size_t count = run.outputLinesShown();
  if (count == 0) return drawRemark(ui, area, "window.no_output");
  ui.list("output", area, count, outputRowHeight, count - 1,
          [&](std::size_t index, Rect row) { drawOutputLine(ui, run, index, row); });
}

}  // namespace

void drawLists(Ui& ui, Workbench& bench, Rect area) {
  area = area.inset(7, 7);
  const Rect header = area.cutTop(buttonHeight, 4);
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
