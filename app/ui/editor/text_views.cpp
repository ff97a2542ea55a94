#include "app/ui/editor/text_views.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace moonscope::window {
namespace {

constexpr float fieldLeading = 1.4F;
constexpr float fieldPadding = 6;

void drawFieldFrame(const Ui& ui, Rect area, FieldLook look) {
  ui.frame(area, mix(ui.theme.panel, ui.theme.backdrop, 0.7F),
           look.focused ? ui.theme.accent : faded(ui.theme.border, 0.8F));
}

float cellWidth(const Ui& ui, float size) { return ui.width("0", mono(size, {})); }

std::size_t columnAt(float distance, float cell) {
  return convert<std::size_t>(std::max(std::lround(distance / cell), 0L));
}

bool isInMatch(const CodeMarks& marks, std::size_t offset) {
  const auto later = std::ranges::upper_bound(marks.matches, offset);
  return later != marks.matches.begin() && offset < *std::prev(later) + marks.matchLength;
}

// `area` begins at column 0.
void drawTextRow(Ui& ui, Rect area, Editor& editor, std::size_t index, float size,
                 const CodeMarks& marks) {
  const bool coloured = editor.editing() != Editing::OneLine;
  const scene::Theme& theme = ui.theme;
  const std::array colors{theme.text, theme.keyword, theme.number, theme.string, theme.muted};
  const TextBuffer& buffer = editor.buffer;
  const TextGrid::Row& row = editor.grid().rows()[index];
  const float cell = cellWidth(ui, size);
  const auto cells = [&](std::size_t from, std::size_t to) {
    return Rect{area.left + convert<float>(from) * cell, area.top, convert<float>(to - from) * cell,
                area.height};
  };
  Painter painter = ui.painter();
  std::size_t column = row.indent;
  for (std::size_t offset = row.begin; offset <= row.end;) {
    const bool pastEnd = offset == row.end;
    const Character character = pastEnd ? Character{' '} : characterAt(buffer.bytes(), offset);
    const std::size_t next = columnAfter(character, column);
    const Rect place = cells(column, next);
    if (place.left > area.right()) break;
    const bool selected =
        marks.focused && offset >= buffer.selectionBegin() && offset < buffer.selectionEnd();
    if (!pastEnd && isInMatch(marks, offset)) {
      ui.fill(place, selected ? faded(theme.accent, 0.5F) : faded(theme.relocation, 0.3F));
    } else if (selected) {
      ui.fill(place, faded(theme.accent, 0.3F));
    }
    const Color color =
        coloured && !pastEnd ? colors.at(ordinal(editor.tokens()[offset])) : theme.text;
    const float slack = place.width - ui.glyphs().advance(character.code, Font::Mono) * size;
    painter.character({place.left + slack / 2, place.centre().y}, character.code, Font::Mono, size,
                      color);
    column = next;
    offset += character.length;
  }
  if (!marks.hasCaret || buffer.caret() < row.begin || buffer.caret() > row.end) return;
  if (const TextGrid::Cell caret = editor.grid().cellOf(buffer, buffer.caret());
      caret.row == index) {
    ui.fill(cells(caret.column, caret.column).inset(-0.9F, 1), theme.accent);
    ui.caret = Point{cells(caret.column, caret.column).left, area.bottom()};
  }
}

void placeCaret(const Ui& ui, const Touch& touch, Editor& editor, TextGrid::Cell cell) {
  if (touch.hovered) ui.point(Pointer::Text);
  const bool dragged = touch.drag.x != 0 || touch.drag.y != 0;
  if (!touch.pressed && !dragged && !touch.rightClicked) return;
  const std::size_t offset = editor.grid().offsetAt(editor.buffer, cell);
  // The menu acts on the selection that it is opened over.
  const bool inSelection =
      offset >= editor.buffer.selectionBegin() && offset <= editor.buffer.selectionEnd();
  if (touch.rightClicked && inSelection) return;
  if (touch.doubleClicked) return editor.buffer.selectWordAt(offset);
  dragged || ui.shiftHeld() ? editor.buffer.selectTo(offset) : editor.buffer.moveTo(offset);
}

void drawLineMarks(const Ui& ui, Rect area, const TextGrid::Row& row, const CodeMarks& marks,
                   float margin) {
  const bool faulty = row.line == marks.errorLine;
  const bool current = row.line == marks.currentLine;
  const Color color = faulty    ? ui.theme.bad
                      : current ? ui.theme.active
                                : faded(ui.theme.muted, 0.8F);
  if (faulty || current) ui.fill(area, faded(color, 0.16F));
  if (faulty || current || row.line == marks.callerLine)
    ui.fill({area.left, area.top, 3, area.height}, color);
  const float heat = marks.heatOfLine ? marks.heatOfLine(row.line) : 0;
  if (heat > 0) {
    ui.fill({area.left + 4, area.top + 2, 2 + (margin - 10) * heat, area.height - 4},
            faded(ui.theme.relocation, 0.2F + 0.3F * heat), 2);
  }
  if (row.indent == 0) {
    ui.label(area.cutLeft(margin - 0.65F * marks.size), std::to_string(row.line),
             mono(marks.size - 1, heat > 0.3F ? ui.theme.text : color).aligned(Align::Right));
  }
}

// A list scrolls as little as brings a row, and one more, into view. This gives the row that makes
// it show the caret: a page further after a page key, and in the middle after a jump.
std::size_t rowToFollow(Editor& editor) {
  Viewport& view = editor.viewport;
  const std::size_t caret = editor.grid().cellOf(editor.buffer, editor.buffer.caret()).row;
  const bool moved = view.seen != std::pair{editor.buffer.revision(), editor.buffer.caret()};
  std::size_t top = view.wantedTop.value_or(view.top);
  if (moved && (caret + 1 < top || caret > top + view.rows))
    top = caret - std::min(caret, view.rows / 2);
  if (top == view.top || view.rows < 4) return caret;
  return std::min(top > view.top ? top + view.rows - 2 : top + 1, editor.grid().rows().size() - 1);
}

}  // namespace

bool drawField(Ui& ui, Rect area, Editor& editor, FieldLook look) {
  const float size = look.size;
  drawFieldFrame(ui, area, look);
  const Rect inside = area.inset(11, (area.height - size * 1.5F) / 2);
  const float cell = cellWidth(ui, size);
  const std::size_t caret = editor.grid().cellOf(editor.buffer, editor.buffer.caret()).column;
  const float hidden = std::max(convert<float>(caret) * cell - inside.width, 0.0F);
  Touch touch;
  ui.layer(fmt::format("field {:.0f}", area.top).c_str(), area.inset(6, 1), [&] {
    touch = ui.touch(area);
    placeCaret(ui, touch, editor, {0, columnAt(ui.mouse().x - inside.left + hidden, cell)});
    if (editor.bytes().empty())
      ui.label(inside, look.placeholder, sans(size - 1, faded(ui.theme.muted, 0.85F)));
    drawTextRow(ui, {inside.left - hidden, inside.top, inside.width + hidden, inside.height},
                editor, 0, size, {.focused = look.focused, .hasCaret = look.focused});
  });
  return touch.pressed;
}

float paragraphFieldHeight(std::size_t rows, FieldLook look) {
  return convert<float>(rows) * look.size * fieldLeading + 2 * fieldPadding;
}

bool drawParagraphField(Ui& ui, Rect area, Editor& editor, FieldLook look) {
  drawFieldFrame(ui, area, look);
  Rect inside = area.inset(11, fieldPadding);
  const float cell = cellWidth(ui, look.size);
  const float rowHeight = look.size * fieldLeading;
  editor.setColumns(columnAt(inside.width - cell, cell));
  const std::size_t shown = columnAt(inside.height, rowHeight);
  const std::size_t caret = editor.grid().cellOf(editor.buffer, editor.buffer.caret()).row;
  std::size_t& top = editor.viewport.top;
  top = std::clamp(top, caret - std::min(caret, shown - 1), caret);
  const Touch touch = ui.touch(area);
  const Point pointed = ui.mouse() - inside.corner();
  placeCaret(ui, touch, editor,
             {top + columnAt(pointed.y - rowHeight / 2, rowHeight), columnAt(pointed.x, cell)});
  for (std::size_t row = top; row < std::min(top + shown, editor.grid().rows().size()); ++row) {
    drawTextRow(ui, inside.cutTop(rowHeight), editor, row, look.size,
                {.focused = look.focused, .hasCaret = look.focused});
  }
  return touch.pressed;
}

CodeClicks drawCode(Ui& ui, Rect area, Editor& editor, const CodeMarks& marks) {
  const float cell = cellWidth(ui, marks.size);
  const std::size_t digits = std::to_string(editor.grid().rows().back().line).size();
  const float margin = convert<float>(std::max<std::size_t>(digits, 2)) * cell + marks.size;
  editor.setColumns(columnAt(area.width - margin - 10 - cell / 2, cell));
  const TextGrid& grid = editor.grid();
  const std::vector<TextGrid::Row>& rows = grid.rows();

  std::optional<std::size_t> followed;
  editor.viewport.rows = convert<std::size_t>(std::max(area.height / marks.rowHeight, 1.0F));
  if (marks.hasCaret) ui.caret = Point{area.left, area.top};  // while it is scrolled out of view
  if (marks.focused) {
    followed = rowToFollow(editor);
  } else if (const std::uint32_t line =
                 marks.errorLine != 0 ? marks.errorLine : marks.currentLine) {
    followed = grid.firstRowOf(line);
  } else if (editor.viewport.seen.first != editor.buffer.revision()) {
    followed = grid.cellOf(editor.buffer, editor.buffer.caret()).row;  // as by the console
  }
  // What follows the last line break is a line only to the caret.
  const bool endsBlank = !marks.focused && rows.size() > 1 && rows.back().begin == rows.back().end;
  const std::size_t count = rows.size() - (endsBlank ? 1 : 0);
  CodeClicks clicks;
  bool first = true;
  ui.list("code", area, count, marks.rowHeight, followed, [&](std::size_t index, Rect row) {
    drawLineMarks(ui, row, rows[index], marks, margin);
    const Touch onNumber = ui.touch(row.cutLeft(margin - 4, 4));
    if (onNumber.hovered) ui.point(Pointer::Hand);
    if (onNumber.clicked) clicks.marginLine = rows[index].line;
    if (std::exchange(first, false)) {
      editor.viewport.top = row.top < area.top - 1 ? index + 1 : index;
      // One item for all the text, so that a drag can cross rows.
      const Touch touch = ui.touch({row.left - 4, area.top, row.width + 4, area.height}, "text");
      const double pointed = convert<double>(index) + (ui.mouse().y - row.top) / marks.rowHeight;
      const auto under = convert<std::size_t>(std::max(pointed, 0.0));
      placeCaret(ui, touch, editor, {under, columnAt(ui.mouse().x - row.left, cell)});
      clicks.inText = touch.pressed;
      clicks.wantsMenu = touch.rightClicked;
      if (touch.clicked && under < rows.size()) clicks.textLine = rows[under].line;
    }
    drawTextRow(ui, row, editor, index, marks.size, marks);
  });
  editor.viewport.wantedTop.reset();
  editor.viewport.seen = {editor.buffer.revision(), editor.buffer.caret()};
  return clicks;
}

}  // namespace moonscope::window
