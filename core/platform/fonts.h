// Finding the system's fonts.
#pragma once

#include <optional>
#include <string>

namespace moonscope {

struct FontFile {
  std::string path;
  int face = 0;
};

// The closest to these families, which are separated by commas. `weight` may be empty.
std::optional<FontFile> findFont(std::string_view families, std::string_view weight);
std::optional<FontFile> findFontWith(char32_t character);

}  // namespace moonscope
