#include "app/export/sheet.h"

namespace moonscope::figure {
namespace {

constexpr float pageWidth = 595;
constexpr float pageHeight = 842;
constexpr float pageMargin = (pageWidth - sheetTextWidth) / 2;

}  // namespace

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
  for (Layer& layer : block.layersAt({pageMargin, bottom_})) {
    pages_.back().layers.push_back(std::move(layer));
  }
  bottom_ += block.height();
}

}  // namespace moonscope::figure
