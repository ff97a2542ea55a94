// Prose as a scene's one-line labels.
#pragma once

#include <functional>

#include "app/export/picture.h"

namespace moonscope::figure {

// Each platform has its own. They are those of the calling thread.
const scene::TextMetrics& figureMetrics();

// Paragraphs and drawings in one column, from the top down.
class Block {
 public:
  Block(const scene::TextMetrics& metrics, float width) : metrics_(metrics), width_(width) {}

  void paragraph(const std::string& text, scene::Font font, float size, scene::Color color,
                 float indent = 0);
  // Both place things relative to the bottom so far, and leave it where it is.
  void place(Drawing drawing);
  void place(scene::Shape shape) { place(Drawing{{std::move(shape)}}); }
  void skip(float length) { height_ += length; }

  float height() const { return height_; }
  std::vector<Drawing> drawingsAt(scene::Point corner) const;

 private:
  const scene::TextMetrics& metrics_;
  float width_;
  float height_ = 0;
  std::vector<Drawing> drawings_;
};

// What `write` puts in a block, at the largest scale up to 1 that fits. Nothing is cut.
std::vector<Drawing> fittedIn(scene::Rect area, const scene::TextMetrics& metrics,
                              const std::function<void(Block&, float scale)>& write);

}  // namespace moonscope::figure
