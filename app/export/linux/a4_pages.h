// A4 pages, filled from the top down. Lengths are in points.
#pragma once

#include <filesystem>

#include "app/export/typesetting.h"
#include "app/scene/theme.h"

namespace moonscope::figure {

inline constexpr float pageTextWidth = 507;

class A4Pages {
 public:
  A4Pages(const scene::Theme& theme, std::string footer)
      : theme_(theme), footer_(std::move(footer)) {}

  void startPage();
  // A block is never split between pages.
  void add(const Block& block);
  const std::vector<Picture>& pages() const { return pages_; }

 private:
  const scene::Theme& theme_;
  std::string footer_;
  std::vector<Picture> pages_;
  float bottom_ = 0;
};

Result<> writePdf(const std::filesystem::path& file, const std::string& title,
                  const std::vector<Picture>& pages);

}  // namespace moonscope::figure
