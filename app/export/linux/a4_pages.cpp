#include "app/export/linux/a4_pages.h"

#include "app/export/linux/surfaces.h"
#include "core/platform/files.h"

namespace moonscope::figure {
namespace {

constexpr float pageWidth = 595;
constexpr float pageHeight = 842;
constexpr float pageMargin = (pageWidth - pageTextWidth) / 2;
constexpr float footerLine = pageHeight - 28;
constexpr float footerSize = 8;

}  // namespace

void A4Pages::startPage() {
  const auto label = [&](float x, scene::Align align, const std::string& words) {
    return scene::Label{{x, footerLine}, words, scene::Font::Sans, footerSize, align, theme_.muted};
  };
  const Drawing footer{
      {label(pageMargin, scene::Align::Left, footer_),
       label(pageWidth - pageMargin, scene::Align::Right, std::to_string(pages_.size() + 1))}};
  pages_.push_back({pageWidth, pageHeight, theme_.panel, {footer}});
  bottom_ = pageMargin;
}

void A4Pages::add(const Block& block) {
  if (bottom_ > pageMargin && bottom_ + block.height() > pageHeight - pageMargin + 6) startPage();
  for (Drawing& drawing : block.drawingsAt({pageMargin, bottom_})) {
    pages_.back().drawings.push_back(std::move(drawing));
  }
  bottom_ += block.height();
}

Result<> writePdf(const std::filesystem::path& file, const std::string& title,
                  const std::vector<Picture>& pages) {
  return writeWhole(file, [&](std::ostream& out) {
    PdfWriter pdf(out, title);
    for (const Picture& page : pages) pdf.addPage(page, 1);
    return pdf.finish();
  });
}

}  // namespace moonscope::figure
