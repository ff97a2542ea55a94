// The colours of a GIF. One set serves every frame, so that what does not move does not flicker.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "app/export/linux/surfaces.h"

namespace moonscope::figure {

// How many pixels have each colour, as 0xRRGGBB.
using ColorCounts = std::map<std::uint32_t, std::uint64_t>;
void countColors(const Bitmap& bitmap, ColorCounts& counts);

class Palette {
 public:
  Palette(const ColorCounts& counts, std::size_t size);

  std::vector<std::uint8_t> triples() const;
  // The nearest colour for each pixel.
  std::vector<std::uint8_t> indicesOf(const Bitmap& bitmap);

 private:
  std::uint8_t nearest(std::uint32_t color) const;

  std::vector<std::uint32_t> colors_;
  // By colour, its index plus one once it has been looked up.
  std::vector<std::uint8_t> known_ = std::vector<std::uint8_t>(1U << 24U);
};

}  // namespace moonscope::figure
