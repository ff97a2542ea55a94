#include "app/ui/glyphs.h"

#include <fmt/core.h>
#include <freetype/freetype.h>
#include <freetype/ftadvanc.h>
#include <freetype/ftoutln.h>

#include <cmath>
#include <utility>

#include "core/base/numeric.h"
#include "core/text/characters.h"

namespace moonscope::window {
namespace {

// Families and weight, by ordinal(Font).
constexpr std::array<std::array<std::string_view, 2>, 4> typefaces{
    {{"Inter,sans", ""},
     {"Inter,sans", "semibold"},
     {"JetBrains Mono,monospace", ""},
     {"JetBrains Mono,monospace", "bold"}}};
constexpr int penPositions = 3;

}  // namespace

Result<std::shared_ptr<Glyphs>> Glyphs::load() {
  auto glyphs = std::make_shared<Glyphs>();
  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) != 0) return Failure{"cannot start FreeType"};
  glyphs->library_.reset(library, FT_Done_FreeType);
  for (std::size_t font = 0; font < typefaces.size(); ++font) {
    glyphs->primary_[font] = glyphs->open(findFont(typefaces[font][0], typefaces[font][1]));
    if (glyphs->primary_[font] == nullptr) {
      return Failure{"no font was found: install fonts-inter and fonts-jetbrains-mono"};
    }
  }
  glyphs->clear();
  return glyphs;
}

FT_Face Glyphs::open(const std::optional<FontFile>& file) const {
  if (!file) return nullptr;
  FT_Face& face = opened_[fmt::format("{}:{}", file->path, file->face)];
  if (face == nullptr) FT_New_Face(library_.get(), file->path.c_str(), file->face, &face);
  return face != nullptr && face->units_per_EM != 0 ? face : nullptr;
}

FT_Face Glyphs::faceWith(char32_t code, Font font) const {
  const auto has = [code](FT_Face face) { return FT_Get_Char_Index(face, code) != 0; };
  FT_Face primary = primary_[ordinal(font)];
  if (has(primary)) return primary;
  const auto known = std::find_if(fallbacks_.begin(), fallbacks_.end(), has);
  if (known != fallbacks_.end()) return *known;
  FT_Face found = open(findFontWith(code));
  return found != nullptr && has(found) ? fallbacks_.emplace_back(found) : primary;
}

const Glyphs::Outline& Glyphs::lookUp(char32_t code, Font font) const {
  Outline& outline = code < 128 ? ascii_[ordinal(font)][code] : outlines_[ordinal(font)][code];
  if (outline.face == nullptr) {
    const char32_t shown = code < ' ' ? U' ' : code;
    outline.face = faceWith(shown, font);
    outline.index = FT_Get_Char_Index(outline.face, shown);
    FT_Fixed units = 0;
    FT_Get_Advance(outline.face, outline.index, FT_LOAD_NO_SCALE, &units);
    outline.advance = convert<float>(units) / convert<float>(outline.face->units_per_EM);
  }
  return outline;
}

float Glyphs::width(std::string_view text, Font font, float size) const {
  float ems = 0;
  for (std::size_t offset = 0; offset < text.size();) {
    const Character character = characterAt(text, offset);
    ems += advance(character.code, font);
    offset += character.length;
  }
  return ems * size;
}

const Glyphs::Image& Glyphs::image(char32_t code, Font font, float pixels, float shift) {
  const auto halves = convert<std::uint64_t>(std::lround(pixels * 2));
  const auto position = convert<std::uint64_t>(shift * penPositions);
  const std::uint64_t key = (halves << 32U) | (code << 8U) | (position << 4U) | ordinal(font);
  const auto [entry, added] = images_.try_emplace(key);
  if (added) {
    entry->second = rasterize(lookUp(code, font), font, convert<long>(halves * 32),
                              convert<long>(position * 64 / penPositions));
  }
  return entry->second;
}

Glyphs::Image Glyphs::rasterize(const Outline& outline, Font font, long pixels64, long shift64) {
  FT_Set_Char_Size(outline.face, 0, pixels64, 72, 72);
  if (FT_Load_Glyph(outline.face, outline.index, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) != 0) {
    return {};
  }
  FT_GlyphSlot slot = outline.face->glyph;
  // A fallback has no bold face.
  const bool bold = font == Font::SansBold || font == Font::MonoBold;
  if (bold && outline.face != primary_[ordinal(font)])
    FT_Outline_Embolden(&slot->outline, pixels64 / 36);
  FT_Outline_Translate(&slot->outline, shift64, 0);
  if (FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) != 0) return {};

  const int across = convert<int>(slot->bitmap.width);
  const int down = convert<int>(slot->bitmap.rows);
  if (shelfLeft_ + across > atlasSide) {
    shelfLeft_ = 0;
    shelfTop_ = shelfBottom_;
  }
  if (across > atlasSide || shelfTop_ + down > atlasSide) return {};
  for (int row = 0; row < down; ++row) {
    std::copy_n(slot->bitmap.buffer + row * slot->bitmap.pitch, across,
                &atlas_[(shelfTop_ + row) * atlasSide + shelfLeft_]);
  }
  const Rect texels{convert<float>(shelfLeft_), convert<float>(shelfTop_), convert<float>(across),
                    convert<float>(down)};
  changed_ = {std::min(changed_.first, shelfTop_), std::max(changed_.end, shelfTop_ + down)};
  shelfLeft_ += across + 1;
  shelfBottom_ = std::max(shelfBottom_, shelfTop_ + down + 1);
  return {texels, {convert<float>(slot->bitmap_left), -convert<float>(slot->bitmap_top)}};
}

void Glyphs::makeRoom() {
  if (shelfBottom_ > atlasSide * 2 / 3) clear();
}

void Glyphs::clear() {
  images_.clear();
  atlas_.assign(atlasSide * atlasSide, 0);
  // Shapes take their colour from this block, so that they and text go in one draw call.
  for (const int row : {0, 1}) std::fill_n(&atlas_[row * atlasSide], 2, 255);
  shelfLeft_ = shelfBottom_ = 3;
  shelfTop_ = 0;
  changed_ = {0, shelfBottom_};
}

Glyphs::Rows Glyphs::takeChangedRows() { return std::exchange(changed_, {}); }

}  // namespace moonscope::window
