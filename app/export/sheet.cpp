#include "app/export/sheet.h"

#include "app/export/typesetting.h"

namespace moonscope::figure {
namespace {

constexpr float pageWidth = 595;
constexpr float pageHeight = 842;
constexpr float pageMargin = (pageWidth - Block::width) / 2;

}  // namespace

void Block::paragraph(const std::string& text, scene::Font font, float size, scene::Color color,
                      float indent) {
  const float leading = size * 1.4F;
  scene::Label label{{indent, leading / 2}, text, font, size, scene::Align::Left, color};
  for (std::string& line : wrapped(label, width - indent, metrics_)) {
    label.text = std::move(line);
    place(label);
    skip(leading);
  }
}

void Block::place(Layer layer) {
  layer.origin.y += height_;
  layers_.push_back(std::move(layer));
}

void Sheet::startPage() {
  scene::Label footer{{pageMargin, pageHeight - 28},
                      footer_,
                      scene::Font::Sans,
                      8,
                      scene::Align::Left,
                      theme_.muted};
  scene::Label number = footer;
  number.at.x = pageWidth - pageMargin;
  number.text = std::to_string(pages_.size() + 1);
  number.align = scene::Align::Right;
  pages_.push_back({pageWidth, pageHeight, theme_.panel, {{{footer, number}}}});
  bottom_ = pageMargin;
}

void Sheet::add(const Block& block) {
  if (bottom_ > pageMargin && bottom_ + block.height() > pageHeight - pageMargin + 6) startPage();
  for (Layer layer : block.layers()) {
    layer.origin = {layer.origin.x + pageMargin, layer.origin.y + bottom_};
    pages_.back().layers.push_back(std::move(layer));
  }
  bottom_ += block.height();
}

}  // namespace moonscope::figure
