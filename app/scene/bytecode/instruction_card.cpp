// One instruction: its 32 bits, and what they say.
#include <numeric>

#include "app/scene/bytecode/bytecode.h"
#include "app/scene/bytecode/listing_row.h"

namespace moonscope::scene {
namespace {

struct CardMeasures {
  explicit CardMeasures(const Canvas& canvas)
      : size(canvas.legible(text_size::key * canvas.unit)),
        row(std::max(airyRow * canvas.spacing, size * lineHeight)),
        labels(std::max(airyLabels * canvas.spacing,
                        canvas.legible(labelSize * canvas.unit) * lineHeight)),
        boxes(row * boxRows),
        gap(usualGap * canvas.spacing) {}

  float fields() const { return row + labels + boxes; }  // with the heading
  bool isWide(float width) const { return width > wideLetters * size * monoWidth; }

  static constexpr float airyRow = 26;
  static constexpr float airyLabels = 21;
  static constexpr float labelSize = 13;
  static constexpr float boxRows = 1.25F;
  static constexpr float usualGap = 10;
  static constexpr float wideLetters = 56;

  float size, row, labels, boxes, gap;
};

constexpr std::array cardForms{&FormulaTerm::general, &FormulaTerm::named, &FormulaTerm::valued};
using CardForm = std::string FormulaTerm::*;

class InstructionCard {
 public:
  InstructionCard(Canvas& canvas, Formula formula, std::uint32_t word)
      : canvas_(canvas),
        theme_(canvas.theme),
        at_(canvas),
        formula_(std::move(formula)),
        word_(word) {}

  void draw(Rect area) {
    constexpr float fieldsShare = 0.42F;
    if (at_.isWide(area.width)) {
      drawFields(area.cutLeft(area.width * fieldsShare, 2 * at_.gap));
    } else {
      // The general form goes first, then the heading, and then the fields.
      const float room = std::min(area.height - 2 * at_.row - at_.gap, at_.fields());
      if (room >= at_.labels + at_.boxes) drawFields(area.cutTop(room, at_.gap));
    }
    drawForms(area);
  }

 private:
  Color colorOf(TermRole role) const {
    const std::array colors{theme_.text, theme_.good, theme_.number, theme_.relocation};
    return colors.at(ordinal(role));
  }

  void drawFields(Rect area) {
    constexpr float slack = 0.5F;
    if (area.height + slack >= at_.fields()) {
      canvas_.heading(spriteId("instruction heading"), Layer::Board,
                      within(area.cutTop(at_.row), 0, 0.5F), std::string{nameOf(formula_.opcode)},
                      canvas_.text["bytecode.bits"], area.width);
    }
    if (area.height + slack < at_.labels + at_.boxes) return;
    const std::vector<BitField> fields = bitFieldsOf(canvas_.release.instructions, word_, formula_);
    const Pen pen{Font::Mono, at_.size};
    // Each is as wide as its bits, and at least as its words.
    const auto least = [&](const BitField& field) {
      return std::max(canvas_.widthOf(std::to_string(field.value), pen),
                      canvas_.widthOf(field.name, pen)) +
             at_.gap;
    };
    const auto natural = [&](const BitField& field) {
      return area.width * convert<float>(field.bits.count) /
             std::numeric_limits<std::uint32_t>::digits;
    };
    float whole = 0;
    for (const BitField& field : fields) whole += std::max(least(field), natural(field));
    Rect rest = area;
    for (const BitField& field : fields) {
      const float width = std::max(least(field), natural(field)) * area.width / whole;
      drawField(field, rest.cutLeft(width), &field == &fields.back());
    }
  }

  void drawField(const BitField& field, Rect area, bool isOpcode) {
    const Color color = isOpcode ? theme_.active : field.role ? colorOf(*field.role) : theme_.muted;
    const Rect label = area.cutTop(at_.labels);
    const Rect box = area.cutTop(at_.boxes).inset(canvas_.unit, 0);
    canvas_.beginWith(
        spriteId("bit field", field.bits.lowest), Layer::Board,
        {box,
         cellRadius * canvas_.spacing / 2,
         theme_.raised,
         {isOpcode || field.role ? color : theme_.border, stroke_width::faint * canvas_.unit}});
    canvas_.write(label.centre(), std::string{field.name},
                  {Font::Mono, CardMeasures::labelSize * canvas_.unit, theme_.muted}, label.width);
    canvas_.write(box.centre(), std::to_string(field.value), {Font::Mono, at_.size, color},
                  box.width);
  }

  // A form that only repeats the one before it is left out.
  void drawForms(Rect area) {
    constexpr float slack = 0.5F;
    std::vector<CardForm> forms;
    for (const CardForm form : cardForms) {
      if (forms.empty() || formula_.line(form) != formula_.line(forms.back()))
        forms.push_back(form);
    }
    const std::size_t rows = howManyFit(area.height + slack, at_.row, 0);
    const bool wouldBeCut =
        canvas_.leastWidthOf(formula_.line(forms.front()), {Font::Sans, at_.size}) > area.width;
    if ((forms.size() > rows || wouldBeCut) && forms.size() > 1) forms.erase(forms.begin());
    forms.resize(std::min(forms.size(), rows));

    const std::vector<float> columns = widthsOf(forms);
    for (const CardForm form : forms) {
      const Rect row = area.cutTop(at_.row);
      canvas_.begin(
          spriteId("formula", std::ranges::find(cardForms, form) - cardForms.begin(), word_),
          Layer::Board, row);
      if (drawTerms(form, columns, row) || drawTerms(form, widthsOf({form}), row)) continue;
      const Pen pen{Font::Mono, at_.size,
                    form == &FormulaTerm::general ? theme_.muted : theme_.text, Align::Left};
      const std::string line = formula_.line(form);
      canvas_.write(within(row, 0, 0.5F), line, penForCode(canvas_, line, pen, row.width),
                    row.width);
    }
  }

  // Of each term, in the widest of these forms.
  std::vector<float> widthsOf(const std::vector<CardForm>& forms) const {
    std::vector<float> widths;
    for (const FormulaTerm& term : formula_.terms) {
      float& width = widths.emplace_back();
      for (const CardForm form : forms)
        width = std::max(width, canvas_.widthOf(term.*form, {Font::Mono, at_.size}));
    }
    return widths;
  }

  // False if they do not fit.
  bool drawTerms(CardForm form, const std::vector<float>& widths, Rect row) {
    const float shrink = std::min(
        1.0F, row.width / std::max(std::accumulate(widths.begin(), widths.end(), 0.0F), 1.0F));
    if (shrink < tolerableShrink || canvas_.legible(at_.size * shrink) > at_.size * shrink)
      return false;
    for (std::size_t index = 0; index < widths.size(); ++index) {
      const FormulaTerm& term = formula_.terms[index];
      const Pen pen{Font::Mono, at_.size * shrink,
                    form == &FormulaTerm::general ? theme_.muted : colorOf(term.role), Align::Left};
      const Rect cell = row.cutLeft(widths[index] * shrink);
      // Not every painter keeps the spaces at a label's ends.
      const std::string& words = term.*form;
      const std::size_t begin = words.find_first_not_of(' ');
      if (begin == std::string::npos) continue;
      canvas_.add(
          Label{within(cell, 0, 0.5F) + Point{convert<float>(begin) * pen.size * monoWidth, 0},
                words.substr(begin, words.find_last_not_of(' ') + 1 - begin), pen.font, pen.size,
                pen.align, pen.color});
    }
    return true;
  }

  Canvas& canvas_;
  const Theme& theme_;
  CardMeasures at_;
  Formula formula_;
  std::uint32_t word_;
};

}  // namespace

void drawInstructionCard(Canvas& canvas, const PrototypeImage& function, std::uint32_t pc,
                         const Execution& execution, const Rect& area) {
  Formula formula = formulaOf(canvas.trace, function, pc, canvas.text, execution);
  if (formula.opcode == Opcode::None) return;
  // Only a jump that was taken keeps its colour.
  for (FormulaTerm& term : formula.terms) {
    if (term.role == TermRole::Target && execution.next != 0 && execution.next != formula.target)
      term.role = TermRole::Words;
  }
  InstructionCard{canvas, std::move(formula), function.code[pc - 1]}.draw(area);
}

float instructionCardHeight(const Canvas& canvas, float width) {
  const CardMeasures at{canvas};
  const float forms = cardForms.size() * at.row;
  return at.isWide(width) ? std::max(at.fields(), forms) : at.fields() + at.gap + forms;
}

}  // namespace moonscope::scene
