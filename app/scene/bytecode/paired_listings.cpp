#include "app/scene/bytecode/paired_listings.h"

#include "app/scene/bytecode/listing_row.h"

namespace moonscope::scene {
namespace {

class PairedColumns {
 public:
  PairedColumns(Canvas& canvas, const PairedListing& paired)
      : canvas_(canvas), theme_(canvas.theme), paired_(paired), rows_(canvas) {}

  void draw(Rect area, std::uint32_t pc) {
    drawTitle(area.cutTop(rows_.height() * headingRows));
    const Rect names = area.cutTop(rows_.height());
    const auto lit = convert<std::size_t>(
        std::ranges::find(paired_.rows, pc, [](const PairedRow& row) { return row.pcs[0]; }) -
        paired_.rows.begin());
    const std::size_t all = paired_.rows.size();
    const std::size_t count = std::min(howManyFit(area.height, rows_.height(), 0), all);
    const bool anyLit = pc != 0 && lit < all;
    const std::size_t first = firstRowShown(anyLit ? lit : 0, count, all);
    const std::span<const PairedRow> shown{paired_.rows.data() + first, count};
    for (const PairedRow& row : shown) {
      for (const std::size_t side : {0U, 1U}) {
        if (row.pcs.at(side) != 0) rows_.measure(row.pcs.at(side), paired_.formula(row, side));
      }
    }
    drawNames(names);
    for (std::size_t index = 0; index < count; ++index) {
      const bool beginsLine = index == 0 || shown[index - 1].line != shown[index].line;
      drawRow(shown[index], area.cutTop(rows_.height()), beginsLine,
              anyLit && first + index == lit);
    }
  }

 private:
  static constexpr float headingRows = 1.5F;
  static constexpr float lineLetters = 5;

  struct Columns {
    Rect line;
    std::array<Rect, 2> sides;
  };
  Columns columnsOf(Rect row) const {
    const Rect line = row.cutLeft(lineLetters * rows_.letter());
    const Rect left = row.cutLeft((row.width - rows_.letter()) / 2, rows_.letter());
    return {line, {left, row}};
  }

  Pen notePen(Color color) const {
    return {Font::Sans, text_size::note * canvas_.unit, color, Align::Left};
  }
  Color colorOf(Likeness likeness) const {
    return likeness == Likeness::Changed ? theme_.accent : theme_.good;
  }

  void drawTitle(Rect row) {
    canvas_.begin(spriteId("paired key"), Layer::Board, row);
    const std::array keys{std::pair{Likeness::Alone, canvas_.text["bytecode.key.alone"]},
                          std::pair{Likeness::Changed, canvas_.text["bytecode.key.changed"]}};
    for (const auto& [likeness, words] : keys) {
      const Pen pen = notePen(colorOf(likeness)).aligned(Align::Centre);
      const float width = canvas_.widthOf(words, pen) + 2 * rows_.letter();
      if (2 * width > row.width) break;
      const Rect chip = row.cutRight(width, rows_.letter()).withHeight(rows_.height());
      canvas_.add(Box{chip, cellRadius / 2, canvas_.tint(pen.color)});
      canvas_.write(chip.centre(), words, pen, chip.width);
    }
    canvas_.heading(spriteId("paired title"), Layer::Board, within(row, 0, 0.5F),
                    canvas_.text["bytecode.heading"], paired_.name, row.width);
  }

  void drawNames(const Rect& row) {
    const Columns columns = columnsOf(row);
    canvas_.begin(spriteId("paired names"), Layer::Board, row);
    canvas_.write(within(columns.line, 0, 0.5F), canvas_.text["bytecode.line"],
                  notePen(theme_.muted), columns.line.width);
    for (const std::size_t side : {0U, 1U}) {
      const Rect& cell = columns.sides.at(side);
      canvas_.write(within(cell, 0, 0.5F), paired_.sides.at(side),
                    {Font::SansBold, text_size::body * canvas_.unit, theme_.text, Align::Left},
                    cell.width);
    }
  }

  void drawRow(const PairedRow& row, const Rect& area, bool beginsLine, bool isLit) {
    const Columns columns = columnsOf(area);
    const SpriteId id = spriteId("paired row", row.pcs[0], row.pcs[1]);
    if (isLit) rows_.light(spriteId("paired light"), area, theme_.active);
    canvas_.begin(id, Layer::Board, area);
    if (beginsLine) {
      canvas_.add(Line{{area.corner(), within(area, 1, 0)},
                       {faded(theme_.border, ruleOpacity), canvas_.unit}});
      canvas_.write(columns.line.centre(), std::to_string(row.line),
                    notePen(isLit ? theme_.active : theme_.muted).aligned(Align::Centre),
                    columns.line.width);
    }
    const bool differs = row.likeness != Likeness::Same;
    const Color plain = isLit || differs ? theme_.text : theme_.muted;
    for (const std::size_t side : {0U, 1U}) {
      if (row.pcs.at(side) == 0) continue;
      const Rect& cell = columns.sides.at(side);
      if (differs && !isLit)
        canvas_.add(Box{cell.inset(0, canvas_.unit), 0, canvas_.tint(colorOf(row.likeness))});
      rows_.write(cell, row.pcs.at(side), paired_.formula(row, side),
                  {theme_.muted, differs ? colorOf(row.likeness) : plain, plain, isLit});
    }
  }

  Canvas& canvas_;
  const Theme& theme_;
  const PairedListing& paired_;
  ListingRows rows_;
};

}  // namespace

Scene buildPairedListings(const Trace& trace, const PairedListing& paired, std::uint32_t pc,
                          const View& view, const Style& style) {
  Canvas canvas{trace, style, view};
  const Rect whole{0, 0, view.width, view.height};
  const float margin = viewMargin * canvas.spacing;
  PairedColumns{canvas, paired}.draw(whole.inset(margin, margin / 4), pc);
  return {.shapes = shapesOf(std::move(canvas.still.sprites)), .viewport = whole, .bounds = whole};
}

}  // namespace moonscope::scene
