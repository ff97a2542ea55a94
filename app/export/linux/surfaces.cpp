#include "app/export/linux/surfaces.h"

#include <cairo-pdf.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <iterator>
#include <ostream>

#include "app/export/formats.h"
#include "app/export/slide.h"
#include "core/base/numeric.h"

namespace moonscope::figure {
namespace {

cairo_status_t writeToStream(void* stream, const unsigned char* bytes, unsigned count) {
  return writeBytes(stream, bytes, count) ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_WRITE_ERROR;
}

Result<> resultOf(cairo_status_t status) {
  if (status != CAIRO_STATUS_SUCCESS) return Failure{cairo_status_to_string(status)};
  return {};
}

void paintPicture(const Surface& surface, const Picture& picture, double scale) {
  const std::unique_ptr<cairo_t, decltype(&cairo_destroy)> cairo{cairo_create(surface.get()),
                                                                 &cairo_destroy};
  const auto [red, green, blue, alpha] = picture.background;
  cairo_set_source_rgb(cairo.get(), red / 255.0, green / 255.0, blue / 255.0);
  cairo_paint(cairo.get());
  for (const Drawing& drawing : picture.drawings) {
    cairo_identity_matrix(cairo.get());
    cairo_translate(cairo.get(), drawing.origin.x * scale, drawing.origin.y * scale);
    cairo_scale(cairo.get(), drawing.scale * scale, drawing.scale * scale);
    CairoPainter::ofThread().paint(cairo.get(), drawing.shapes);
  }
}

Surface imageOf(const Picture& picture, int width) {
  const double scale = convert<double>(width) / picture.width;
  const auto height = convert<int>(std::lround(picture.height * scale));
  Surface image{cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height),
                &cairo_surface_destroy};
  paintPicture(image, picture, scale);
  cairo_surface_flush(image.get());
  return image;
}

}  // namespace

bool writeBytes(void* stream, const std::uint8_t* bytes, std::size_t count) {
  const std::ostreambuf_iterator out{*static_cast<std::ostream*>(stream)};
  return !std::copy_n(bytes, count, out).failed();
}

Bitmap bitmapOf(const Picture& picture, int width) {
  const Surface image = imageOf(picture, width);
  Bitmap bitmap{width, cairo_image_surface_get_height(image.get())};
  bitmap.pixels.resize(convert<std::size_t>(bitmap.width) * bitmap.height);
  // Rows of four-byte pixels have no padding.
  std::memcpy(bitmap.pixels.data(), cairo_image_surface_get_data(image.get()),
              bitmap.pixels.size() * sizeof(std::uint32_t));
  return bitmap;
}

Result<> writePng(std::ostream& out, const Picture& picture, int width) {
  const Surface image = imageOf(picture, width);
  return resultOf(cairo_surface_write_to_png_stream(image.get(), writeToStream, &out));
}

PdfWriter::PdfWriter(std::ostream& out, const std::string& title)
    : surface_(cairo_pdf_surface_create_for_stream(writeToStream, &out, 1, 1),
               &cairo_surface_destroy) {
  cairo_pdf_surface_set_metadata(surface_.get(), CAIRO_PDF_METADATA_TITLE, title.c_str());
  cairo_pdf_surface_set_metadata(surface_.get(), CAIRO_PDF_METADATA_CREATOR, "Moonscope");
}

void PdfWriter::addPage(const Picture& picture, double scale) {
  cairo_pdf_surface_set_size(surface_.get(), picture.width * scale, picture.height * scale);
  paintPicture(surface_, picture, scale);
  cairo_surface_show_page(surface_.get());
}

Result<> PdfWriter::finish() {
  cairo_surface_finish(surface_.get());
  return resultOf(cairo_surface_status(surface_.get()));
}

Result<> writeSlides(std::ostream& out, const Storyboard& storyboard) {
  constexpr double pointsPerPixel = 0.75;
  PdfWriter pdf(out, storyboard.title());
  StoryboardCursor cursor(storyboard);
  for (std::size_t index = 0; index < storyboard.steps.size(); ++index) {
    if (Result<> going = storyboard.reached(index, storyboard.steps.size()); !going) return going;
    cursor.turnTo(index);
    pdf.addPage(slideOf(cursor), pointsPerPixel);
  }
  return pdf.finish();
}

const scene::TextMetrics& figureMetrics() { return CairoPainter::ofThread(); }

}  // namespace moonscope::figure
