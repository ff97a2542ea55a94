// What app/export leaves to the platform. A canvas paints, with the fonts that the page carries.
#include <fmt/core.h>

#include <array>
#include <cmath>
#include <map>
#include <ostream>

#include "app/export/formats.h"
#include "app/export/svg.h"
#include "core/platform/web/page.h"
#include "core/text/characters.h"

namespace moonscope::figure {
namespace {

// Text is laid out at this size and scaled, as on the desktop.
constexpr float layoutSize = 64;

class Canvas : public scene::TextMetrics {
 public:
  Canvas(int width, int height) : pen_(page().call<val>("newPen", width, height)) {}

  float width(std::string_view text, scene::Font font, float size) const override {
    float ems = 0;
    forEachCharacter(text, [&](const std::string& each) { ems += advanceOf(each, font); });
    return ems * size;
  }

  void place(scene::Point origin, float scale) {
    pen_.call<void>("setTransform", scale, 0, 0, scale, origin.x, origin.y);
  }

  void operator()(const scene::Box& box) {
    const auto [left, top, across, down] = box.rect;
    pen_.call<void>("roundRect", left, top, across, down, std::max(box.radius, 0.0F));
    finishPath(box.fill, box.stroke);
  }
  void operator()(const scene::Line& line) {
    for (const scene::Point point : line.points) pen_.call<void>("lineTo", point.x, point.y);
    finishPath({}, line.stroke);
  }
  void operator()(const scene::Triangle& triangle) {
    for (const scene::Point point : {triangle.a, triangle.b, triangle.c})
      pen_.call<void>("lineTo", point.x, point.y);
    finishPath(triangle.fill, {});
  }
  void operator()(const scene::Label& label) {
    const float shift = width(label.text, label.font, label.size) * ordinal(label.align) / 2;
    pen_.call<void>("save");
    pen_.call<void>("translate", label.at.x - shift,
                    label.at.y + label.size * scene::capitalHeight / 2);
    pen_.call<void>("scale", label.size / layoutSize, label.size / layoutSize);
    useFont(label.font);
    pen_.set("fillStyle", styleOf(label.color));
    float ems = 0;
    forEachCharacter(label.text, [&](const std::string& each) {
      pen_.call<void>("fillText", each, ems * layoutSize, 0);
      ems += advanceOf(each, label.font);
    });
    pen_.call<void>("restore");
  }

  std::string png() const { return page().call<std::string>("pngOf", pen_); }

 private:
  static std::string styleOf(scene::Color color) {
    return fmt::format("{}{:02x}", cssColor(color), color.alpha);
  }

  // A ligature would turn the key "->" into an arrow, and a canvas cannot turn them off.
  static void forEachCharacter(std::string_view text, auto use) {
    while (!text.empty()) {
      const std::size_t length = characterAt(text, 0).length;
      use(std::string{text.substr(0, length)});
      text.remove_prefix(length);
    }
  }

  float advanceOf(const std::string& character, scene::Font font) const {
    const auto [entry, added] = advances_.try_emplace({font, character});
    if (added) {
      useFont(font);
      entry->second = pen_.call<val>("measureText", character)["width"].as<float>() / layoutSize;
    }
    return entry->second;
  }

  void useFont(scene::Font font) const {
    constexpr std::array faces{"Inter:", "Inter:semibold",
                               "JetBrains Mono:", "JetBrains Mono:bold"};
    val{pen_}.set("font", fmt::format(R"({}px "{}", "WenQuanYi Micro Hei:", "DejaVu Sans:")",
                                      layoutSize, faces.at(ordinal(font))));
  }

  void finishPath(scene::Color fill, const scene::Stroke& stroke) {
    pen_.set("fillStyle", styleOf(fill));
    pen_.call<void>("fill");
    pen_.set("strokeStyle", styleOf(stroke.color));
    pen_.set("lineWidth", stroke.width);
    pen_.set("lineJoin", val{"round"});
    pen_.call<void>("setLineDash", val::array(std::vector(stroke.dash > 0 ? 1 : 0, stroke.dash)));
    pen_.call<void>("stroke");
    pen_.call<void>("beginPath");
  }

  val pen_;
  mutable std::map<std::pair<scene::Font, std::string>, float> advances_;  // in ems
};

Failure needsDesktop(const Storyboard& storyboard) {
  return {storyboard.text["window.desktop_only"]};
}

}  // namespace

const scene::TextMetrics& figureMetrics() {
  static const Canvas measuring{1, 1};
  return measuring;
}

Result<> writePng(std::ostream& out, const Picture& picture, int width) {
  const float scale = convert<float>(width) / picture.width;
  Canvas canvas{width, convert<int>(std::lround(picture.height * scale))};
  canvas.place({}, scale);
  canvas(scene::Box{{-1, -1, picture.width + 2, picture.height + 2}, 0, picture.background});
  for (const Drawing& drawing : picture.drawings) {
    canvas.place({drawing.origin.x * scale, drawing.origin.y * scale}, drawing.scale * scale);
    for (const scene::Shape& shape : drawing.shapes) std::visit(canvas, shape);
  }
  out << canvas.png();
  return {};
}

// The menu does not offer these.
Result<> writeGif(std::ostream& /*out*/, const Storyboard& storyboard) {
  return needsDesktop(storyboard);
}
Result<> writeSlides(std::ostream& /*out*/, const Storyboard& storyboard) {
  return needsDesktop(storyboard);
}
Result<> writeWorksheet(const Storyboard& storyboard, const std::filesystem::path& /*keyFile*/) {
  return needsDesktop(storyboard);
}

}  // namespace moonscope::figure
