#include "app/ui/terms.h"

#include <cmath>

#include "core/base/index.h"
#include "core/base/numeric.h"
#include "core/text/characters.h"

namespace moonscope::window {

std::optional<PointedTerm> termUnder(Point mouse, const scene::Label& label, const Text& text,
                                     const scene::TextMetrics& metrics) {
  const float reach = 0.6F * label.size;
  if (std::abs(mouse.y - label.at.y) > reach) return std::nullopt;
  const std::string_view words = label.text;
  const auto widthOf = [&](std::string_view part) {
    return metrics.width(part, label.font, label.size);
  };
  const float left = label.at.x - widthOf(words) * convert<float>(ordinal(label.align)) / 2;
  std::size_t offset = 0;
  for (float x = left; offset < words.size();) {
    const std::size_t length = characterAt(words, offset).length;
    x += widthOf(words.substr(offset, length));
    if (x > mouse.x) break;
    offset += length;
  }
  const auto term = mouse.x >= left ? termAt(words, offset, text) : std::nullopt;
  // Code is mostly the script's own words, so there only Lua's fields count.
  const bool isCode = label.font == Font::Mono || label.font == Font::MonoBold;
  if (!term || (isCode && !term->meaning.starts_with(codeBegins))) return std::nullopt;
  return PointedTerm{*term,
                     {left + widthOf(words.substr(0, term->offset)), label.at.y - reach,
                      widthOf(words.substr(term->offset, term->length)), 2 * reach}};
}

}  // namespace moonscope::window
