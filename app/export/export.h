// Figures, animations, a page for the browser and worksheets, painted from the window's scene.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "app/scene/objects/exploration.h"
#include "app/scene/theme.h"
#include "core/explain/lessons/lessons.h"
#include "core/trace/json.h"
#include "core/trace/step_filter.h"

namespace moonscope::figure {

enum class Format : std::uint8_t { Svg, Pdf, Png, Gif, Html };

// By its extension, in either case.
std::optional<Format> formatOf(const std::filesystem::path& output);

inline constexpr int usualPngWidth = 2560;
inline constexpr int usualGifWidth = 960;
// The least and the most.
inline constexpr std::pair widthRange{160, 8192};
inline constexpr std::pair speedRange{0.1, 10.0};
inline constexpr std::pair<std::size_t, std::size_t> questionsRange{1, 100};

struct Request {
  std::filesystem::path output;
  // Only this table and its steps. Without one, each step shows its own table.
  TableId table;
  // Any but Tables needs a trace that recorded it, and takes no table.
  Topic topic = Topic::Tables;
  // Of the graph of objects. The path to its selection is found anew at each step.
  Value selected;
  scene::Outlook outlook;
  // By default a still shows the last step; a GIF, a page and a worksheet cover the whole run.
  std::optional<StepRange> steps;
  scene::ThemeName theme = scene::ThemeName::Light;
  bool caption = true;
  bool source = false;       // Lua's C source under the picture
  std::optional<int> width;  // in pixels, of a PNG or a GIF
  double speed = 1;          // of a GIF
  bool worksheet = false;    // questions as PDF, with their key in a second file
  std::size_t questions = 8;
  // With one, the figure has its pages in place of steps.
  std::shared_ptr<const Lesson> lesson;
  // The view that asks. Refusals then speak of its form and its counter, and not of options.
  std::optional<StepFilter> fromWindow;
};

// What is wrong with the request whatever the trace, such as an unknown extension.
Result<> checkRequest(const Request& request, const Text& text);

// Returns the files written: several for a range as SVG or PNG, numbered by step. A request that
// is too large fails at once, and says how to narrow it. Any thread may call this. If `progress`
// cancels, no file is left half written.
Result<std::vector<std::filesystem::path>> exportFigure(const SharedTrace& trace,
                                                        const Request& request, const Text& text,
                                                        const ProgressCallback& progress = {});

}  // namespace moonscope::figure
