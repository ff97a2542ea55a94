#include "app/scene/bytecode/listing_row.h"

#include <utf8/unchecked.h>

namespace moonscope::scene {
namespace {

// Rows of many sizes would look ragged, so a long one loses its end, but for where it jumps to.
std::string shortened(const Canvas& canvas, const Formula& formula, const Pen& pen, float room) {
  const auto fits = [&](const std::string& words) {
    return canvas.leastWidthOf(words, pen) <= room;
  };
  std::string head = formula.line();
  if (fits(head)) return head;
  // The opcode says as much.
  constexpr std::string_view global = "global ";
  if (formula.opcode == opcode("GETGLOBAL") || formula.opcode == opcode("SETGLOBAL")) {
    if (fits(head.erase(head.find(global), global.size()))) return head;
  }
  std::string tail = "…";
  // A loop's bounds say more than where it ends.
  if (formula.terms.back().role == TermRole::Target &&
      familyOf(formula.opcode) != OpcodeFamily::LoopStart) {
    tail += head.substr(head.rfind("goto "));
    head.erase(head.rfind("goto "));
  }
  if (head.find("; ") != std::string::npos) head.erase(head.rfind("; ") + 2);
  while (!head.empty() && !fits(head + tail)) {
    auto end = head.end();
    utf8::unchecked::prior(end);
    head.erase(end, head.end());
  }
  return head + tail;
}

}  // namespace

Pen penForCode(const Canvas& canvas, std::string_view line, Pen pen, float room) {
  if (canvas.leastWidthOf(line, pen) > room) pen.font = Font::Sans;
  return pen;
}

std::size_t firstRowShown(std::size_t lit, std::size_t shown, std::size_t all) {
  const std::size_t stride = std::max<std::size_t>(shown / 2, 1);
  const std::size_t before = std::min((shown + 1) / 4, lit);
  return std::min((lit - before) / stride * stride, all - shown);
}

ListingRows::ListingRows(Canvas& canvas)
    : canvas_(canvas),
      size_(canvas.legible(text_size::body * canvas.unit)),
      letter_(size_ * monoWidth) {
  constexpr float airyRow = 24;
  height_ = std::max(airyRow * canvas.spacing, size_ * lineHeight);
}

void ListingRows::measure(std::uint32_t pc, const Formula& formula) {
  digits_ = std::max(digits_, std::to_string(pc).size());
  opcodeLetters_ = std::max(opcodeLetters_, nameOf(formula.opcode).size());
}

void ListingRows::write(const Rect& row, std::uint32_t pc, const Formula& formula,
                        const Inks& inks) {
  constexpr float numberShare = 0.85F;
  constexpr float fewestFormulaLetters = 9;
  constexpr float roomyLetters = 32;
  constexpr std::size_t usualOpcodeLetters = 8;
  // In a narrow row the gaps are halved, and a long opcode pushes only its own formula.
  const bool roomy = row.width >= roomyLetters * letter_;
  const float gap = roomy ? letter_ : letter_ / 2;
  const std::size_t opcodeLetters =
      roomy ? opcodeLetters_
            : std::max(std::min(opcodeLetters_, usualOpcodeLetters), nameOf(formula.opcode).size());
  Rect rest = row;
  rest.cutLeft(letter_ / 2);
  rest.cutRight(roomy ? letter_ / 2 : 0);
  const Rect number = rest.cutLeft(convert<float>(digits_) * letter_, gap);
  canvas_.write(within(number, 1, 0.5F), std::to_string(pc),
                {Font::Mono, size_ * numberShare, inks.number, Align::Right}, number.width);
  const Rect name =
      rest.cutLeft(std::min(convert<float>(opcodeLetters) * letter_, rest.width), gap);
  canvas_.write(within(name, 0, 0.5F), std::string{nameOf(formula.opcode)},
                {inks.bold ? Font::MonoBold : Font::Mono, size_, inks.opcode, Align::Left},
                name.width);
  if (formula.terms.empty() || rest.width < fewestFormulaLetters * letter_) return;
  const Pen pen = penForCode(canvas_, formula.line(),
                             {Font::Mono, size_, inks.formula, Align::Left}, rest.width);
  canvas_.write(within(rest, 0, 0.5F), shortened(canvas_, formula, pen, rest.width), pen,
                rest.width);
}

void ListingRows::light(SpriteId id, const Rect& row, Color color) {
  constexpr float barWidth = 3;
  canvas_.beginWith(id, Layer::Socket, {row, 0, canvas_.tint(color)});
  canvas_.add(Box{Rect{row}.cutLeft(barWidth * canvas_.spacing), 0, color});
}

}  // namespace moonscope::scene
