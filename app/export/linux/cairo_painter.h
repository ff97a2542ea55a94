// Paints a scene's shapes on any cairo surface, and measures text with the same fonts.
#pragma once

#include <cairo.h>

#include <memory>
#include <span>

#include "app/scene/shapes.h"

namespace moonscope {

// It keeps the text that it has laid out, so each thread needs its own.
class CairoPainter : public scene::TextMetrics {
 public:
  static const CairoPainter& ofThread();
  CairoPainter();
  ~CairoPainter() override;

  float width(std::string_view text, scene::Font font, float size) const override;
  void paint(cairo_t* cairo, std::span<const scene::Shape> shapes) const;

 private:
  class Typesetter;

  void paintLabel(cairo_t* cairo, const scene::Label& label) const;

  std::unique_ptr<Typesetter> typesetter_;
};

}  // namespace moonscope
