// A4 pages, filled from the top down. Lengths are in points.
#pragma once

#include "app/export/picture.h"
#include "app/scene/theme.h"

namespace moonscope::figure {

// What must not be split between pages.
class Block {
 public:
  static constexpr float width = 507;

  explicit Block(const scene::TextMetrics& metrics) : metrics_(metrics) {}

  void paragraph(const std::string& text, scene::Font font, float size, scene::Color color,
                 float indent = 0);
  // Both place things relative to the bottom so far, and leave it where it is.
  void place(Layer layer);
  void place(scene::Shape shape) { place(Layer{{std::move(shape)}}); }
  void skip(float length) { height_ += length; }

  float height() const { return height_; }
  const std::vector<Layer>& layers() const { return layers_; }

 private:
  const scene::TextMetrics& metrics_;
  std::vector<Layer> layers_;
  float height_ = 0;
};

class Sheet {
 public:
  Sheet(const scene::Theme& theme, std::string footer)
      : theme_(theme), footer_(std::move(footer)) {}

  void startPage();
  void add(const Block& block);
  const std::vector<Picture>& pages() const { return pages_; }

 private:
  const scene::Theme& theme_;
  std::string footer_;
  std::vector<Picture> pages_;
  float bottom_ = 0;
};

}  // namespace moonscope::figure
