#include <cgif.h>

#include <algorithm>
#include <cmath>
#include <ostream>

#include "app/export/formats.h"
#include "app/export/linux/palette.h"
#include "app/export/slide.h"

namespace moonscope::figure {
namespace {

// With the transparent index that marks unchanged pixels, codes then start from seven bits.
constexpr std::size_t gifColors = 127;
constexpr std::size_t mostSampledSteps = 24;

// Times are in hundredths of a second, as GIF counts them.
constexpr int frameTime = 4;
constexpr double motionTime = 56;
constexpr double restTime = 60;
constexpr double readingTimePerByte = 1;
constexpr double closingTime = 150;

class GifWriter {
 public:
  GifWriter(std::ostream& out, Palette palette) : out_(out), palette_(std::move(palette)) {}

  // A frame that looks like the one before only lengthens it.
  void add(const Bitmap& bitmap, double time) {
    if (!gif_) open(bitmap);
    std::vector<std::uint8_t> indices = palette_.indicesOf(bitmap);
    if (indices != held_) {
      flush();
      held_ = std::move(indices);
    }
    heldTime_ += time;
  }

  bool finish() {
    flush();
    return gif_ && cgif_close(gif_.release()) == CGIF_OK;
  }

 private:
  void open(const Bitmap& first) {
    std::vector<std::uint8_t> colors = palette_.triples();
    CGIF_Config config{};
    config.pGlobalPalette = colors.data();
    config.numGlobalPaletteEntries = colors.size() / 3;
    config.attrFlags = CGIF_ATTR_IS_ANIMATED;
    config.width = first.width;
    config.height = first.height;
    config.pContext = &out_;
    config.pWriteFn = [](void* stream, const std::uint8_t* bytes, std::size_t count) {
      return writeBytes(stream, bytes, count) ? 0 : -1;
    };
    gif_.reset(cgif_newgif(&config));
  }

  void flush() {
    if (held_.empty() || !gif_) return;
    CGIF_FrameConfig frame{};
    frame.pImageData = held_.data();
    frame.genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW;
    frame.delay = std::clamp<long>(std::lround(std::exchange(heldTime_, 0)), frameTime, UINT16_MAX);
    cgif_addframe(gif_.get(), &frame);  // closing reports its errors
  }

  std::ostream& out_;
  Palette palette_;
  std::unique_ptr<CGIF, decltype(&cgif_close)> gif_{nullptr, &cgif_close};
  std::vector<std::uint8_t> held_;
  double heldTime_ = 0;
};

Palette paletteFor(const Storyboard& storyboard, int width) {
  StoryboardCursor cursor(storyboard);
  ColorCounts counts;
  // Each mechanism has its own colour, so one step of each joins an even sample.
  std::vector<Mechanism> seen;
  const std::size_t stride = storyboard.steps.size() / mostSampledSteps + 1;
  for (std::size_t index = 0; index < storyboard.steps.size(); ++index) {
    if (index > 0 && !storyboard.reached(0, 1)) break;
    cursor.turnTo(index);
    const Mechanism mechanism = cursor.narration().mechanism;
    if (index % stride != 0 && std::ranges::find(seen, mechanism) != seen.end()) continue;
    seen.push_back(mechanism);
    for (const float progress : {0.5F, 1.0F}) {
      countColors(bitmapOf(slideOf(cursor, progress), width), counts);
    }
  }
  return {counts, gifColors};
}

}  // namespace

Result<> writeGif(std::ostream& out, const Storyboard& storyboard) {
  const int width = storyboard.request.width.value_or(usualGifWidth);
  const double speed = storyboard.request.speed;
  const int frames = std::clamp(convert<int>(motionTime / speed / frameTime), 2, 50);
  GifWriter gif(out, paletteFor(storyboard, width));
  StoryboardCursor cursor(storyboard);
  for (std::size_t index = 0; index < storyboard.steps.size() && out; ++index) {
    cursor.turnTo(index);
    const double reading = storyboard.request.caption ? cursor.narration().body.size() : 0;
    const double rest = (restTime + reading * readingTimePerByte) / speed +
                        (index + 1 == storyboard.steps.size() ? closingTime : 0);
    // Viewers that do not animate show the first frame, so that one is at rest.
    for (int frame = index == 0 && storyboard.steps.size() > 1 ? frames : 1; frame <= frames;
         ++frame) {
      Result<> going = storyboard.reached(index * frames + frame, storyboard.steps.size() * frames);
      if (!going) return going;
      const Picture slide = slideOf(cursor, convert<float>(frame) / frames);
      gif.add(bitmapOf(slide, width), frame < frames ? frameTime : rest);
    }
  }
  if (!gif.finish()) return Failure{storyboard.text["export.gif_failed"]};
  return {};
}

}  // namespace moonscope::figure
