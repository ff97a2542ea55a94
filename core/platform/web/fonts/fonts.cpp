// The fonts that the page carries, under the names that app/web/CMakeLists.txt gives them.
#include "core/platform/fonts.h"

#include <fmt/core.h>

namespace moonscope {

std::optional<FontFile> findFont(std::string_view families, std::string_view weight) {
  return FontFile{fmt::format("/fonts/{}:{}", families.substr(0, families.find(',')), weight)};
}

std::optional<FontFile> findFontWith(char32_t character) {
  const bool eastAsian = character >= 0x2E80 && character <= 0xFFEF;
  return findFont(eastAsian ? "WenQuanYi Micro Hei" : "DejaVu Sans", "");
}

}  // namespace moonscope
