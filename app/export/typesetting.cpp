#include "app/export/typesetting.h"

#include "app/scene/prose.h"

namespace moonscope::figure {

void Block::paragraph(const std::string& text, scene::Font font, float size, scene::Color color,
                      float indent) {
  const float leading = size * 1.36F;
  const scene::Pen pen{font, size, color, scene::Align::Left};
  for (const std::string& line : scene::wrapped(text, width_ - indent, pen, metrics_)) {
    place(Drawing{scene::proseShapes({indent, leading / 2}, line, pen, metrics_)});
    skip(leading);
  }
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

std::vector<Drawing> fittedIn(scene::Rect area, const scene::TextMetrics& metrics,
                              const std::function<void(Block&, float)>& write) {
  for (float scale = 1;; scale *= 0.92F) {
    Block block(metrics, area.width);
    write(block, scale);
    if (block.height() <= area.height) return block.drawingsAt(area.corner());
  }
}

}  // namespace moonscope::figure
