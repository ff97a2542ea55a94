#include "app/export/typesetting.h"

namespace moonscope::figure {

void Block::paragraph(const std::string& text, scene::Font font, float size, scene::Color color,
                      float indent) {
  const float leading = size * 1.36F;
  scene::Label label{{indent, leading / 2}, text, font, size, scene::Align::Left, color};
  Drawing drawing;
  for (std::string& line : wrapped(label, width_ - indent, metrics_)) {
    label.text = std::move(line);
    drawing.shapes.emplace_back(label);
    label.at.y += leading;
  }
  const std::size_t lines = drawing.shapes.size();
  place(std::move(drawing));
  skip(leading * lines);
}

void Block::place(Drawing drawing) {
  drawing.origin.y += height_;
  drawings_.push_back(std::move(drawing));
}

std::vector<Drawing> Block::drawingsAt(scene::Point corner) const {
  std::vector<Drawing> drawings = drawings_;
  for (Drawing& drawing : drawings)
    drawing.origin = {drawing.origin.x + corner.x, drawing.origin.y + corner.y};
  return drawings;
}

}  // namespace moonscope::figure
