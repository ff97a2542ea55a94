#include "app/export/typesetting.h"

#include <pango/pango.h>

namespace moonscope::figure {

std::vector<std::string> wrapped(const scene::Label& label, float width,
                                 const scene::TextMetrics& metrics) {
  const std::string& text = label.text;
  std::vector<PangoLogAttr> breaks(g_utf8_strlen(text.c_str(), -1) + 1);
  pango_get_log_attrs(text.c_str(), -1, -1, nullptr, breaks.data(), convert<int>(breaks.size()));

  std::vector<std::string> lines(1);
  const auto add = [&](std::string_view piece) {
    const std::string longer = lines.back() + std::string{piece};
    const std::string_view inked{longer.data(), longer.find_last_not_of(' ') + 1};
    if (!lines.back().empty() && metrics.width(inked, label.font, label.size) > width) {
      lines.emplace_back();
    }
    lines.back() += piece;
  };
  // A word with no break in it, such as a long key, is cut every so often.
  const auto longestWord = convert<std::size_t>(width / label.size);
  const char* word = text.c_str();
  const char* at = word;
  for (std::size_t character = 1, length = 1; character < breaks.size(); ++character, ++length) {
    at = g_utf8_find_next_char(at, nullptr);
    if (*at != '\0' && breaks[character].is_line_break == 0 && length < longestWord) continue;
    add({word, at});
    word = at;
    length = 0;
  }
  return lines;
}

void Block::paragraph(const std::string& text, scene::Font font, float size, scene::Color color,
                      float indent) {
  const float leading = size * 1.36F;
  scene::Label label{{indent, leading / 2}, text, font, size, scene::Align::Left, color};
  Drawing drawing;
  for (std::string& line : wrapped(label, width_ - indent, metrics_)) {
    label.text = std::move(line);
    drawing.shapes.emplace_back(label);
    label.at.y += leading;
  }
  const std::size_t lines = drawing.shapes.size();
  place(std::move(drawing));
  skip(leading * lines);
}

void Block::place(Drawing drawing) {
  drawing.origin.y += height_;
  drawings_.push_back(std::move(drawing));
}

std::vector<Drawing> Block::drawingsAt(scene::Point corner) const {
  std::vector<Drawing> drawings = drawings_;
  for (Drawing& drawing : drawings)
    drawing.origin = {drawing.origin.x + corner.x, drawing.origin.y + corner.y};
  return drawings;
}

}  // namespace moonscope::figure
