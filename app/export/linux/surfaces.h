// Pictures on cairo's surfaces: pixels, PNG and PDF.
#pragma once

#include <iosfwd>

#include "app/export/linux/cairo_painter.h"
#include "app/export/picture.h"
#include "core/base/result.h"

namespace moonscope::figure {

using Surface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;

// For the write callbacks of C libraries, whose context is a std::ostream. False if it fails.
bool writeBytes(void* stream, const std::uint8_t* bytes, std::size_t count);

// Row by row, as 0xRRGGBB in the low bits.
struct Bitmap {
  int width = 0;
  int height = 0;
  std::vector<std::uint32_t> pixels;
};

Bitmap bitmapOf(const Picture& picture, int width);

class PdfWriter {
 public:
  PdfWriter(std::ostream& out, const std::string& title);

  // `scale` is in points to a unit of the picture.
  void addPage(const Picture& picture, double scale);
  Result<> finish();

 private:
  Surface surface_;
};

}  // namespace moonscope::figure
