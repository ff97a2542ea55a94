#include <pango/pango.h>

#include "app/export/linux/cairo_painter.h"
#include "app/export/typesetting.h"
#include "core/base/numeric.h"

namespace moonscope::figure {

const scene::TextMetrics& figureMetrics() { return CairoPainter::ofThread(); }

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

}  // namespace moonscope::figure
