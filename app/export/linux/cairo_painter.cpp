#include "app/export/linux/cairo_painter.h"

#include <pango/pangocairo.h>

#include <algorithm>
#include <array>
#include <map>
#include <numbers>

#include "core/model/events.h"

namespace moonscope {
namespace {

// Text is laid out once, at this size, and scaled: an animation passes through many sizes.
constexpr double layoutSize = 64;
constexpr std::size_t mostLayoutsKept = 4096;

constexpr std::array pangoFonts{"Inter,WenQuanYi Micro Hei", "Inter,WenQuanYi Micro Hei Semi-Bold",
                                "JetBrains Mono,WenQuanYi Micro Hei",
                                "JetBrains Mono,WenQuanYi Micro Hei Bold"};

template <class Object>
using PangoOwned = std::unique_ptr<Object, decltype(&g_object_unref)>;

void setSourceColor(cairo_t* cairo, scene::Color color) {
  cairo_set_source_rgba(cairo, color.red / 255.0, color.green / 255.0, color.blue / 255.0,
                        color.alpha / 255.0);
}

void finishPath(cairo_t* cairo, scene::Color fill, const scene::Stroke& stroke) {
  if (fill.alpha > 0) {
    setSourceColor(cairo, fill);
    cairo_fill_preserve(cairo);
  }
  if (stroke.color.alpha > 0) {
    const double dash = stroke.dash;
    setSourceColor(cairo, stroke.color);
    cairo_set_line_width(cairo, stroke.width);
    cairo_set_dash(cairo, &dash, dash > 0 ? 1 : 0, 0);
    cairo_stroke_preserve(cairo);
  }
  cairo_new_path(cairo);
}

void paintBox(cairo_t* cairo, const scene::Box& box) {
  constexpr double quarter = std::numbers::pi / 2;
  const auto [left, top, width, height] = box.rect;
  const double radius = std::min({box.radius, width / 2, height / 2});
  cairo_arc(cairo, left + width - radius, top + radius, radius, -quarter, 0);
  cairo_arc(cairo, left + width - radius, top + height - radius, radius, 0, quarter);
  cairo_arc(cairo, left + radius, top + height - radius, radius, quarter, 2 * quarter);
  cairo_arc(cairo, left + radius, top + radius, radius, 2 * quarter, 3 * quarter);
  cairo_close_path(cairo);
  finishPath(cairo, box.fill, box.stroke);
}

void tracePoints(cairo_t* cairo, std::span<const scene::Point> points) {
  for (const scene::Point point : points) cairo_line_to(cairo, point.x, point.y);
}

}  // namespace

class CairoPainter::Typesetter {
 public:
  Typesetter() {
    cairo_font_options_t* options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context_.get(), options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context_.get(), FALSE);
  }

  // Valid until the next call.
  PangoLayout* layoutOf(std::string_view text, scene::Font font) {
    if (layouts_.size() > mostLayoutsKept) layouts_.clear();
    const auto [entry, added] =
        layouts_.try_emplace({font, std::string{text}}, nullptr, &g_object_unref);
    if (added) entry->second.reset(layOut(text, font));
    return entry->second.get();
  }

  static double emsWide(PangoLayout* layout) {
    int width = 0;
    pango_layout_get_size(layout, &width, nullptr);
    return pango_units_to_double(width) / layoutSize;
  }

 private:
  PangoLayout* layOut(std::string_view text, scene::Font font) {
    PangoLayout* layout = pango_layout_new(context_.get());
    PangoFontDescription* face = pango_font_description_from_string(pangoFonts.at(ordinal(font)));
    pango_font_description_set_absolute_size(face, layoutSize * PANGO_SCALE);
    pango_layout_set_font_description(layout, face);
    pango_font_description_free(face);

    // A ligature would turn the key "->" into an arrow.
    PangoAttrList* attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_font_features_new("liga=0,calt=0"));
    pango_layout_set_attributes(layout, attributes);
    pango_attr_list_unref(attributes);

    pango_layout_set_single_paragraph_mode(layout, TRUE);
    pango_layout_set_auto_dir(layout, FALSE);
    pango_layout_set_text(layout, text.data(), convert<int>(text.size()));
    return layout;
  }

  PangoOwned<PangoContext> context_{
      pango_font_map_create_context(pango_cairo_font_map_get_default()), &g_object_unref};
  std::map<std::pair<scene::Font, std::string>, PangoOwned<PangoLayout>> layouts_;
};

const CairoPainter& CairoPainter::ofThread() {
  thread_local const CairoPainter painter;
  return painter;
}

CairoPainter::CairoPainter() : typesetter_(std::make_unique<Typesetter>()) {}
CairoPainter::~CairoPainter() = default;

float CairoPainter::width(std::string_view text, scene::Font font, float size) const {
  return convert<float>(Typesetter::emsWide(typesetter_->layoutOf(text, font)) * size);
}

void CairoPainter::paint(cairo_t* cairo, std::span<const scene::Shape> shapes) const {
  const Overloaded paintShape{
      [&](const scene::Box& box) { paintBox(cairo, box); },
      [&](const scene::Label& label) { paintLabel(cairo, label); },
      [&](const scene::Line& line) {
        tracePoints(cairo, line.points);
        finishPath(cairo, {}, line.stroke);
      },
      [&](const scene::Triangle& triangle) {
        tracePoints(cairo, std::array{triangle.a, triangle.b, triangle.c});
        finishPath(cairo, triangle.fill, {});
      },
  };
  cairo_new_path(cairo);
  cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
  for (const scene::Shape& shape : shapes) std::visit(paintShape, shape);
}

void CairoPainter::paintLabel(cairo_t* cairo, const scene::Label& label) const {
  // A scale of 0 would put the whole context in error.
  if (label.text.empty() || label.size <= 0) return;
  PangoLayout* layout = typesetter_->layoutOf(label.text, label.font);
  const double shift = Typesetter::emsWide(layout) * label.size * ordinal(label.align) / 2;
  cairo_save(cairo);
  cairo_translate(cairo, label.at.x - shift, label.at.y + label.size * scene::capitalHeight / 2);
  cairo_scale(cairo, label.size / layoutSize, label.size / layoutSize);
  setSourceColor(cairo, label.color);
  cairo_move_to(cairo, 0, 0);
  pango_cairo_show_layout_line(cairo, pango_layout_get_line_readonly(layout, 0));
  cairo_new_path(cairo);
  cairo_restore(cairo);
}

}  // namespace moonscope
