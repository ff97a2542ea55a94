#include "core/platform/fonts.h"

#include <fmt/core.h>
#include <fontconfig/fontconfig.h>

#include <memory>
#include <vector>

#include "core/base/numeric.h"

namespace moonscope {
namespace {

using FontPattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;

std::optional<FontFile> bestMatch(const std::string& name) {
  const std::vector<FcChar8> bytes(name.c_str(), name.c_str() + name.size() + 1);
  const FontPattern wanted{FcNameParse(bytes.data()), FcPatternDestroy};
  FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  FcResult result{};
  const FontPattern match{FcFontMatch(nullptr, wanted.get(), &result), FcPatternDestroy};
  FcChar8* file = nullptr;
  if (!match || FcPatternGetString(match.get(), FC_FILE, 0, &file) != FcResultMatch) {
    return std::nullopt;
  }
  FontFile found;
  for (; *file != 0; ++file) found.path += convert<char>(*file);
  FcPatternGetInteger(match.get(), FC_INDEX, 0, &found.face);
  return found;
}

}  // namespace

std::optional<FontFile> findFont(std::string_view families, std::string_view weight) {
  return bestMatch(fmt::format("{}:{}", families, weight));
}

std::optional<FontFile> findFontWith(char32_t character) {
  return bestMatch(
      fmt::format("DejaVu Sans,WenQuanYi Micro Hei:charset={:x}", convert<unsigned>(character)));
}

}  // namespace moonscope
