#include "app/scene/bytecode/listing_row.h"

namespace moonscope::scene {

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
  Rect rest = row.inset(letter_ / 2, 0);
  const Rect number = rest.cutLeft(convert<float>(digits_) * letter_, letter_);
  canvas_.write(within(number, 1, 0.5F), std::to_string(pc),
                {Font::Mono, size_ * numberShare, inks.number, Align::Right}, number.width);
  const Rect name =
      rest.cutLeft(std::min(convert<float>(opcodeLetters_) * letter_, rest.width), letter_);
  canvas_.write(within(name, 0, 0.5F), std::string{nameOf(formula.opcode)},
                {inks.bold ? Font::MonoBold : Font::Mono, size_, inks.opcode, Align::Left},
                name.width);
  if (rest.width < fewestFormulaLetters * letter_) return;
  canvas_.write(within(rest, 0, 0.5F), formula.line(),
                {Font::Mono, size_, inks.formula, Align::Left}, rest.width);
}

void ListingRows::light(SpriteId id, const Rect& row, Color color) {
  constexpr float barWidth = 3;
  canvas_.beginWith(id, Layer::Socket, {row, 0, canvas_.tint(color)});
  canvas_.add(Box{Rect{row}.cutLeft(barWidth * canvas_.spacing), 0, color});
}

}  // namespace moonscope::scene
