#include "app/export/svg.h"

#include <fmt/core.h>
#include <utf8/unchecked.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ostream>
#include <span>

#include "core/base/numeric.h"

namespace moonscope::figure {
namespace {

// A tenth of a pixel is finer than anyone sees, and keeps files small.
double tenths(float length) { return std::round(length * 10.0) / 10; }

std::string paintAttributes(std::string_view role, scene::Color color) {
  if (color.alpha == 0) return "";
  std::string attributes = fmt::format(R"( {}="{}")", role, cssColor(color));
  if (color.alpha < 255)
    attributes += fmt::format(R"( {}-opacity="{:.2f}")", role, color.alpha / 255.0);
  return attributes;
}

std::string strokeAttributes(const scene::Stroke& stroke) {
  if (stroke.color.alpha == 0) return "";
  return paintAttributes("stroke", stroke.color) +
         fmt::format(R"( stroke-width="{}")", tenths(stroke.width)) +
         (stroke.dash > 0 ? fmt::format(R"( stroke-dasharray="{}")", tenths(stroke.dash)) : "");
}

std::string pointList(std::span<const scene::Point> points) {
  std::string list;
  for (const scene::Point point : points) {
    list += fmt::format("{}{},{}", list.empty() ? "" : " ", tenths(point.x), tenths(point.y));
  }
  return list;
}

std::string elementOf(const scene::Box& box) {
  const auto [left, top, width, height] = box.rect;
  if (width <= 0 || height <= 0) return "";
  return fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" rx="{}"{}{}/>)", tenths(left),
                     tenths(top), tenths(width), tenths(height),
                     tenths(std::min({box.radius, width / 2, height / 2})),
                     paintAttributes("fill", box.fill), strokeAttributes(box.stroke));
}

std::string elementOf(const scene::Label& label) {
  if (label.text.empty()) return "";
  constexpr std::array anchors{"", R"( text-anchor="middle")", R"( text-anchor="end")"};
  constexpr std::array fonts{
      "", R"( font-weight="600")", R"( font-family="'JetBrains Mono',Menlo,Consolas,monospace")",
      R"( font-family="'JetBrains Mono',Menlo,Consolas,monospace" font-weight="700")"};
  return fmt::format(R"(<text x="{}" y="{}" font-size="{}"{}{}{}>{}</text>)", tenths(label.at.x),
                     tenths(label.at.y + label.size * scene::capitalHeight / 2), tenths(label.size),
                     fonts.at(ordinal(label.font)), anchors.at(ordinal(label.align)),
                     paintAttributes("fill", label.color), markupText(label.text));
}

std::string elementOf(const scene::Line& line) {
  return fmt::format(R"(<polyline points="{}"{}/>)", pointList(line.points),
                     strokeAttributes(line.stroke));
}

std::string elementOf(const scene::Triangle& triangle) {
  return fmt::format(R"(<polygon points="{}"{}/>)",
                     pointList(std::array{triangle.a, triangle.b, triangle.c}),
                     paintAttributes("fill", triangle.fill));
}

}  // namespace

// The stand-ins for Inter are no wider than it is.
const std::string_view svgRootAttributes =
    R"(xmlns="http://www.w3.org/2000/svg" xml:space="preserve" fill="none" stroke-linejoin="round")"
    R"( font-family="Inter,Helvetica,Arial,'Liberation Sans',sans-serif")"
    R"( style="font-variant-ligatures:none" text-rendering="geometricPrecision")";

std::string markupText(std::string_view text) {
  std::string markup;
  for (auto at = text.begin(); at != text.end();) {
    const auto start = at;
    const std::uint32_t character = utf8::unchecked::next(at);
    if (character == '<' || character == '>' || character == '&' || character == '"') {
      markup += fmt::format("&#{};", character);
    } else if ((character < ' ' && character != '\t' && character != '\n') || character == 0xFFFE ||
               character == 0xFFFF) {
      markup += "\uFFFD";  // XML has no way to write these
    } else {
      markup.append(start, at);
    }
  }
  return markup;
}

std::string cssColor(scene::Color color) {
  return fmt::format("#{:02x}{:02x}{:02x}", color.red, color.green, color.blue);
}

std::string proseMarkup(std::string_view sentence) {
  std::string markup;
  for (const TextRun& run : runsOf(sentence)) {
    markup += run.isCode ? "<code>" + markupText(run.text) + "</code>" : markupText(run.text);
  }
  return markup;
}

std::string colorVariables(const scene::Theme& theme) {
  return fmt::format(
      "--backdrop:{};--panel:{};--raised:{};--border:{};--text:{};--muted:{};--accent:{};"
      "--active:{};--good:{};--bad:{}",
      cssColor(theme.backdrop), cssColor(theme.panel), cssColor(theme.raised),
      cssColor(theme.border), cssColor(theme.text), cssColor(theme.muted), cssColor(theme.accent),
      cssColor(theme.active), cssColor(theme.good), cssColor(theme.bad));
}

std::string svgElement(const scene::Shape& shape) {
  return std::visit([](const auto& each) { return elementOf(each); }, shape);
}

void writeSvg(std::ostream& out, const Picture& picture, std::string_view title) {
  out << fmt::format(R"(<svg {0} width="{1}" height="{2}" viewBox="0 0 {1} {2}">)",
                     svgRootAttributes, picture.width, picture.height)
      << "\n<title>" << markupText(title) << "</title>\n"
      << elementOf(scene::Box{{0, 0, picture.width, picture.height}, 0, picture.background})
      << '\n';
  for (const Drawing& drawing : picture.drawings) {
    out << fmt::format("<g transform=\"translate({} {}) scale({})\">\n", drawing.origin.x,
                       drawing.origin.y, drawing.scale);
    for (const scene::Shape& shape : drawing.shapes) {
      if (const std::string element = svgElement(shape); !element.empty()) out << element << '\n';
    }
    out << "</g>\n";
  }
  out << "</svg>\n";
}

}  // namespace moonscope::figure
