#include "app/export/a4_pages.h"

namespace moonscope::figure {
namespace {

constexpr float pageWidth = 595;
constexpr float pageHeight = 842;
constexpr float pageMargin = (pageWidth - pageTextWidth) / 2;

}  // namespace

void A4Pages::startPage() {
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

void A4Pages::add(const Block& block) {
  if (bottom_ > pageMargin && bottom_ + block.height() > pageHeight - pageMargin + 6) startPage();
  for (Drawing& drawing : block.drawingsAt({pageMargin, bottom_})) {
    pages_.back().drawings.push_back(std::move(drawing));
  }
  bottom_ += block.height();
}

}  // namespace moonscope::figure
