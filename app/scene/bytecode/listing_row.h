// One line of a listing: its number, its opcode and its formula.
#pragma once

#include "app/scene/kit/canvas.h"
#include "core/explain/bytecode/formula.h"

namespace moonscope::scene {

// Of `all` rows with room for `shown`, counted from 0. The window moves by half its height at a
// time, so that most steps leave it still.
std::size_t firstRowShown(std::size_t lit, std::size_t shown, std::size_t all);

// Proportional type is narrower, and so spares a line that is too long for `pen` from being cut.
Pen penForCode(const Canvas& canvas, std::string_view line, Pen pen, float room);

class ListingRows {
 public:
  explicit ListingRows(Canvas& canvas);

  float height() const { return height_; }
  float letter() const { return letter_; }

  // Widens the columns for a row that is to be written.
  void measure(std::uint32_t pc, const Formula& formula);

  struct Inks {
    Color number, opcode, formula;
    bool bold = false;
  };
  // Into the sprite begun last.
  void write(const Rect& row, std::uint32_t pc, const Formula& formula, const Inks& inks);
  // A band behind a row, with a bar at its left end.
  void light(SpriteId id, const Rect& row, Color color);

 private:
  Canvas& canvas_;
  float size_, letter_, height_;
  std::size_t digits_ = 2;
  std::size_t opcodeLetters_ = 0;
};

}  // namespace moonscope::scene
