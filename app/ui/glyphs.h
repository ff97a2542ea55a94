// Fonts, drawn glyph by glyph into one atlas as text needs them.
// Dear ImGui before 1.92 bakes fixed sizes and ranges; a picture that zooms, with keys in any
// script, needs every size and character at once.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <unordered_map>

#include "app/ui/geometry.h"
#include "core/base/result.h"
#include "core/platform/fonts.h"

struct FT_LibraryRec_;
struct FT_FaceRec_;

namespace moonscope::window {

class Glyphs : public scene::TextMetrics {
 public:
  static constexpr int atlasSide = 2048;
  static constexpr Point solidTexel{1.0F / atlasSide, 1.0F / atlasSide};

  struct Image {
    Rect texels;
    Point offset;  // from the pen to the top left corner
  };
  struct Rows {
    int first = atlasSide;
    int end = 0;
  };

  static Result<std::shared_ptr<Glyphs>> load();

  float width(std::string_view text, Font font, float size) const override;
  float advance(char32_t code, Font font) const { return lookUp(code, font).advance; }  // in ems

  // `shift` is how far into its pixel the pen stands.
  virtual const Image& image(char32_t code, Font font, float pixels, float shift);

  // Between frames: starts afresh when the atlas is getting full.
  void makeRoom();
  void clear();
  std::span<const std::uint8_t> atlas() const { return atlas_; }
  Rows takeChangedRows();

 private:
  struct Outline {
    FT_FaceRec_* face = nullptr;
    std::uint32_t index = 0;
    float advance = 0;
  };

  const Outline& lookUp(char32_t code, Font font) const;
  FT_FaceRec_* faceWith(char32_t code, Font font) const;
  FT_FaceRec_* open(const std::optional<FontFile>& file) const;
  Image rasterize(const Outline& outline, Font font, long pixels64, long shift64);

  std::shared_ptr<FT_LibraryRec_> library_;  // owns the faces
  std::array<FT_FaceRec_*, 4> primary_{};
  mutable std::unordered_map<std::string, FT_FaceRec_*> opened_;
  mutable std::vector<FT_FaceRec_*> fallbacks_;
  mutable std::array<std::array<Outline, 128>, 4> ascii_{};
  mutable std::array<std::unordered_map<char32_t, Outline>, 4> outlines_;

  std::unordered_map<std::uint64_t, Image> images_;
  std::vector<std::uint8_t> atlas_;
  int shelfLeft_ = 0;
  int shelfTop_ = 0;
  int shelfBottom_ = 0;
  Rows changed_;
};

}  // namespace moonscope::window
