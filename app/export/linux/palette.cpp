#include "app/export/linux/palette.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/numeric.h"

namespace moonscope::figure {
namespace {

constexpr std::uint32_t colorBits = 0xFFFFFF;
constexpr std::array channelShifts{16U, 8U, 0U};

int colorDistance(std::uint32_t a, std::uint32_t b) {
  int squares = 0;
  for (const unsigned shift : channelShifts) {
    const int difference = convert<std::uint8_t>(a >> shift) - convert<std::uint8_t>(b >> shift);
    squares += difference * difference;
  }
  return squares;
}

// Calls `handle` with each run of equal pixels. Most of a figure is flat colour.
void forEachRun(const Bitmap& bitmap, const auto& handle) {
  const auto end = bitmap.pixels.end();
  for (auto start = bitmap.pixels.begin(); start != end;) {
    const auto after = std::find_if(start, end, [&](std::uint32_t each) { return each != *start; });
    handle(*start & colorBits, after - start);
    start = after;
  }
}

}  // namespace

void countColors(const Bitmap& bitmap, ColorCounts& counts) {
  forEachRun(bitmap, [&](std::uint32_t color, std::size_t length) { counts[color] += length; });
}

// Each pick is the colour that the palette so far serves worst, by distance and by how common it
// is. Flat areas thereby get their exact colours, and the rest go to the edges of text.
Palette::Palette(const ColorCounts& counts, std::size_t size) {
  struct Candidate {
    std::uint32_t color;
    double weight;
    int distance = 1 << 20;
  };
  std::vector<Candidate> candidates;
  candidates.reserve(counts.size());
  for (const auto& [color, count] : counts) {
    candidates.push_back({color, std::pow(convert<double>(count), 0.7)});
  }
  while (colors_.size() < std::min(size, candidates.size())) {
    const auto worst = std::ranges::max_element(
        candidates, {}, [](const Candidate& each) { return each.weight * each.distance; });
    colors_.push_back(worst->color);
    for (Candidate& each : candidates) {
      each.distance = std::min(each.distance, colorDistance(each.color, colors_.back()));
    }
  }
}

std::vector<std::uint8_t> Palette::triples() const {
  std::vector<std::uint8_t> bytes;
  for (const std::uint32_t color : colors_) {
    for (const unsigned shift : channelShifts)
      bytes.push_back(convert<std::uint8_t>(color >> shift));
  }
  return bytes;
}

std::vector<std::uint8_t> Palette::indicesOf(const Bitmap& bitmap) {
  std::vector<std::uint8_t> indices;
  indices.reserve(bitmap.pixels.size());
  forEachRun(bitmap, [&](std::uint32_t color, std::size_t length) {
    if (known_[color] == 0) known_[color] = nearest(color) + 1;
    indices.insert(indices.end(), length, known_[color] - 1);
  });
  return indices;
}

std::uint8_t Palette::nearest(std::uint32_t color) const {
  const auto distance = [&](std::uint32_t each) { return colorDistance(each, color); };
  return convert<std::uint8_t>(std::ranges::min_element(colors_, {}, distance) - colors_.begin());
}

}  // namespace moonscope::figure
