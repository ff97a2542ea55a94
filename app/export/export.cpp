#include "app/export/export.h"

#include <algorithm>
#include <cctype>

#include "app/export/formats.h"
#include "app/export/slide.h"
#include "app/export/svg.h"
#include "core/explain/quiz/questions.h"
#include "core/platform/files.h"
#include "core/text/literal.h"

namespace moonscope::figure {
namespace {

namespace fs = std::filesystem;

struct FormatFacts {
  std::string_view extension;
  std::size_t mostSteps = 0;
  bool isStill = true;
};

// By ordinal(Format).
constexpr auto formatFacts = std::to_array<FormatFacts>(
    {{".svg", 500}, {".pdf", 1000}, {".png", 500}, {".gif", 300, false}, {".html", 2000, false}});
constexpr std::size_t mostStepsToAskAbout = 100'000;
constexpr int widestGif = 2560;

Result<std::vector<Step>> stepsOf(const SharedTrace& trace, const Request& request,
                                  const FormatFacts& format, const Text& text,
                                  const ProgressCallback& progress) {
  if (request.worksheet) return stepsToShow(trace, request, mostStepsToAskAbout, progress);
  std::vector<Step> steps;
  if (request.steps || !format.isStill) {
    steps = stepsToShow(trace, request, format.mostSteps, progress);
  } else if (const std::optional<Step> last = lastStepToShow(trace, request)) {
    steps = {*last};
  }
  if (steps.empty() && progress && !progress(0)) return Failure{text["export.cancelled"]};
  // A page of the whole run still has its ending to show.
  if (steps.empty() && formatOf(request.output) == Format::Html && !request.steps &&
      !request.table && request.topic == Topic::Tables)
    return steps;
  if (steps.empty() && request.topic != Topic::Tables) {
    return Failure{text("export.topic_idle", fmt::arg("topic", nameOf(request.topic)))};
  }
  if (steps.empty())
    return Failure{
        text[request.table ? "export.table_idle" : refusalKey(request, "export.nothing")]};
  if (steps.size() <= format.mostSteps) return steps;
  return Failure{text(refusalKey(request, "export.too_many"), fmt::arg("format", format.extension),
                      fmt::arg("most", format.mostSteps),
                      fmt::arg("first", numberFor(trace, request, steps.front())),
                      fmt::arg("last", numberFor(trace, request, steps[format.mostSteps - 1])))};
}

// "figure-007.png", with digits enough for the files to sort.
fs::path numberedPath(const Storyboard& storyboard, std::size_t index) {
  const Request& request = storyboard.request;
  const fs::path& output = request.output;
  if (!request.lesson && (!request.steps || request.steps->first == request.steps->last))
    return output;
  const auto numberOf = [&](std::size_t at) -> std::size_t {
    return request.lesson ? at + 1 : storyboard.steps[at].number;
  };
  const std::size_t digits = std::to_string(numberOf(storyboard.steps.size() - 1)).size();
  return output.parent_path() / fmt::format("{}-{:0{}}{}", output.stem().string(), numberOf(index),
                                            digits, output.extension().string());
}

Result<std::vector<fs::path>> writeStills(const Storyboard& storyboard, Format format) {
  std::vector<fs::path> files;
  StoryboardCursor cursor(storyboard);
  const auto writeStill = [&](std::ostream& out) -> Result<> {
    const Picture slide = slideOf(cursor);
    if (format == Format::Png)
      return writePng(out, slide, storyboard.request.width.value_or(usualPngWidth));
    writeSvg(out, slide, withoutMarks(cursor.narration().title));
    return {};
  };
  for (std::size_t index = 0; index < storyboard.steps.size(); ++index) {
    cursor.turnTo(index);
    files.push_back(numberedPath(storyboard, index));
    Result<> written = storyboard.reached(index, storyboard.steps.size());
    if (written) written = writeWhole(files.back(), writeStill);
    if (!written) return written.failure();
  }
  return files;
}

}  // namespace

std::optional<Format> formatOf(const fs::path& output) {
  std::string extension = output.extension();
  std::transform(extension.begin(), extension.end(), extension.begin(),
                 [](unsigned char letter) { return convert<char>(std::tolower(letter)); });
  if (extension == ".htm") return Format::Html;
  for (std::size_t index = 0; index < formatFacts.size(); ++index) {
    if (formatFacts[index].extension == extension) return convert<Format>(index);
  }
  return std::nullopt;
}

Result<> checkRequest(const Request& request, const Text& text) {
  const std::optional<Format> format = formatOf(request.output);
  if (!format) return Failure{text("export.format", fmt::arg("file", request.output.string()))};
  if (request.worksheet && format != Format::Pdf) return Failure{text["export.sheet.format"]};
  if (request.worksheet && !hasQuestions(request.topic)) return Failure{text["export.sheet.topic"]};
  if (request.worksheet && request.source) return Failure{text["export.sheet.source"]};
  if (request.lesson && format == Format::Gif) return Failure{text["lesson.export_gif"]};
  if (format == Format::Gif && request.width > widestGif) {
    return Failure{text("export.gif_too_wide", fmt::arg("most", widestGif))};
  }
  return {};
}

Result<std::vector<fs::path>> exportFigure(const SharedTrace& trace, const Request& request,
                                           const Text& text, const ProgressCallback& progress) {
  if (const Result<> sensible = checkRequest(request, text); !sensible) return sensible.failure();
  const Format format = *formatOf(request.output);
  const Text marked = text.with(Markup::Code);
  Storyboard storyboard{trace, request, marked, progress};
  if (request.lesson) {
    Result<std::vector<LessonPage>> pages = pagesOf(*request.lesson, trace, text);
    if (!pages) return pages.failure();
    storyboard.pages = std::move(*pages);
    for (const LessonPage& page : storyboard.pages) storyboard.steps.push_back(page.step);
  } else {
    Result<std::vector<Step>> steps =
        stepsOf(trace, request, formatFacts[ordinal(format)], text, progress);
    if (!steps) return steps.failure();
    storyboard.steps = std::move(*steps);
  }
  if (format == Format::Svg || format == Format::Png) return writeStills(storyboard, format);
  if (request.worksheet) {
    fs::path key = request.output;
    key.replace_filename(key.stem().string() + "-key" + key.extension().string());
    if (const Result<> written = writeWorksheet(storyboard, key); !written)
      return written.failure();
    return std::vector{request.output, key};
  }

  const Result<> written = writeWhole(request.output, [&](std::ostream& out) {
    if (format == Format::Gif) return writeGif(out, storyboard);
    if (format == Format::Html) return writeStepper(out, storyboard);
    return writeSlides(out, storyboard);
  });
  if (!written) return written.failure();
  return std::vector{request.output};
}

}  // namespace moonscope::figure
