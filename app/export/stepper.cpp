// The page for the browser. It holds each distinct shape once, as SVG, and a frame is a list of
// their numbers. The page's script only swaps frames: see assets/stepper.
#include <fmt/format.h>

#include <fstream>
#include <set>
#include <sstream>
#include <unordered_map>

#include "app/export/formats.h"
#include "app/export/storyboard_cursor.h"
#include "app/export/svg.h"
#include "core/platform/paths.h"
#include "core/text/literal.h"
#include "core/text/outcome.h"
#include "core/text/run_text.h"

namespace moonscope::figure {
namespace {

constexpr scene::Point wideFrame{900, 720};
constexpr scene::Point narrowFrame{480, 620};  // for a phone held upright
constexpr int motionFrames = 10;
constexpr std::size_t mostStepsWithMotion = 200;
constexpr std::size_t largestPageMib = 64;
constexpr std::size_t mostOutputBytes = 1U << 20U;

class StepperPage {
 public:
  explicit StepperPage(const Storyboard& storyboard)
      : storyboard_(storyboard), cursor_(storyboard) {}

  std::size_t size() const { return shapes_.size() + steps_.size(); }

  void addStep(std::size_t index) {
    cursor_.turnTo(index);
    const int count = storyboard_.steps.size() <= mostStepsWithMotion ? motionFrames : 1;
    std::vector<std::string> frames;
    for (int frame = 1; frame <= count; ++frame) {
      frames.push_back(frameOf(wideFrame, convert<float>(frame) / count));
    }
    if (std::equal(frames.begin() + 1, frames.end(), frames.begin())) frames.resize(1);
    const Site& site = cursor_.site();
    sources_.insert(site.source);
    steps_ += fmt::format(
        R"(<article data-step="{}" data-counter="{}" data-line="s{}-{}" data-wide="{}" )"
        R"(data-narrow="{}">{}</article>)"
        "\n",
        cursor_.moment().step.number, markupText(cursor_.counter()), site.source.value, site.line,
        fmt::join(frames, ","), frameOf(narrowFrame, 1),
        storyboard_.request.caption ? narrationMarkup() : "");
  }

  std::string filledIn(const std::string& page, const std::string& style,
                       const std::string& script) const {
    const auto words = [this](std::string_view name) {
      return markupText(storyboard_.text[fmt::format("export.page.{}", name)]);
    };
    using fmt::arg;
    return fmt::format(
        fmt::runtime(page), arg("language", languageCode(storyboard_.text.language())),
        arg("title", markupText(storyboard_.title())),
        arg("run", markupText(runLabel(*storyboard_.trace, storyboard_.text))),
        arg("colors", colorVariables()), arg("style", style), arg("script", script),
        arg("svg", svgRootAttributes),
        arg("wide", fmt::format("0 0 {} {}", wideFrame.x, wideFrame.y)),
        arg("narrow", fmt::format("0 0 {} {}", narrowFrame.x, narrowFrame.y)),
        arg("sources", sourceMarkup()), arg("output", outputMarkup()), arg("shapes", shapes_),
        arg("steps", steps_), arg("output_title", words("output")), arg("first", words("first")),
        arg("back", words("back")), arg("play", words("play")), arg("forward", words("forward")),
        arg("last", words("last")), arg("slider", words("slider")), arg("keys", words("keys")),
        arg("no_script", words("no_script")));
  }

 private:
  // Shapes that first appeared together mostly stay together, so runs are written as "first-last".
  std::string frameOf(scene::Point size, float progress) {
    std::vector<std::pair<std::size_t, std::size_t>> runs;
    for (const scene::Shape& shape : cursor_.shapes(size.x, size.y, progress)) {
      std::string element = svgElement(shape);
      if (element.empty()) continue;
      const auto [entry, added] = numbers_.try_emplace(std::move(element), numbers_.size());
      if (added) shapes_ += entry->first;
      if (runs.empty() || runs.back().second + 1 != entry->second) {
        runs.emplace_back(entry->second, 0);
      }
      runs.back().second = entry->second;
    }
    std::string frame;
    for (const auto& [first, last] : runs) {
      frame += fmt::format("{}{}", frame.empty() ? "" : " ", first);
      if (last != first) frame += fmt::format("-{}", last);
    }
    return frame;
  }

  std::string narrationMarkup() const {
    const Narration& narration = cursor_.narration();
    constexpr std::array classes{"ahead", "current", "done", "skipped"};
    std::string outline;
    for (const OutlineLine& line : narration.outline.lines) {
      outline += fmt::format(R"(<li class="{}" style="--depth:{}">{}</li>)",
                             classes.at(ordinal(line.progress)), line.depth, markupText(line.text));
    }
    return fmt::format(
        R"(<div style="--mechanism:{}"><p class="label">{}</p><h2>{}</h2>)"
        R"(<p>{}</p><p class="aside">{}</p><h3>{} <code>{}</code></h3><ul>{}</ul></div>)",
        cssColor(colorOf(storyboard_.theme(), narration.mechanism)), markupText(narration.label),
        markupText(narration.title), markupText(narration.body), markupText(narration.aside),
        markupText(narration.outline.title), markupText(narration.outline.function), outline);
  }

  std::string sourceMarkup() const {
    std::string markup;
    for (const SourceId id : sources_) {
      const Source& source = storyboard_.trace->source(id);
      markup += fmt::format(R"(<div class="source" id="s{}"><h3>{}</h3><ol>)", id.value,
                            markupText(displayable(source.name)));
      std::size_t number = 0;
      for (const std::string& line : linesOf(source.text)) {
        markup += fmt::format(R"(<li id="s{}-{}">{}</li>)", id.value, ++number, markupText(line));
      }
      markup += "</ol></div>";
    }
    return markup;
  }

  // Output appears with the first step shown after it, or else with the last, set apart.
  std::string outputMarkup() const {
    const Trace& trace = *storyboard_.trace;
    const Step last =
        storyboard_.request.steps ? storyboard_.request.steps->last : trace.lastStep();
    std::string markup;
    std::size_t room = mostOutputBytes;
    bool setApart = false;
    for (const Output& output : trace.outputs) {
      if (output.step > last || room == 0) break;
      const auto next =
          std::upper_bound(storyboard_.steps.begin(), storyboard_.steps.end() - 1, output.step);
      if (output.step >= *next && !std::exchange(setApart, true)) {
        markup += fmt::format("<span class=\"later\" data-step=\"{}\">{}</span>", next->number,
                              markupText(storyboard_.text["export.page.printed_later"]));
      }
      const std::string_view bytes = trace.textOf(output).substr(0, room);
      room -= bytes.size();
      markup += fmt::format(R"(<span data-step="{}">{}{}</span>)", next->number,
                            markupText(displayable(bytes)), room == 0 ? "…" : "");
    }
    if (trace.outcome.ending != Ending::Finished && last == trace.lastStep()) {
      markup += fmt::format(R"(<span class="fault" data-step="{}">{}</span>)",
                            storyboard_.steps.back().number,
                            markupText(describeEnding(storyboard_.text, trace.outcome)));
    }
    return markup;
  }

  std::string colorVariables() const {
    const scene::Theme& theme = storyboard_.theme();
    return fmt::format(
        "--backdrop:{};--panel:{};--raised:{};--border:{};--text:{};--muted:{};--accent:{};"
        "--active:{};--good:{};--bad:{}",
        cssColor(theme.backdrop), cssColor(theme.panel), cssColor(theme.raised),
        cssColor(theme.border), cssColor(theme.text), cssColor(theme.muted), cssColor(theme.accent),
        cssColor(theme.active), cssColor(theme.good), cssColor(theme.bad));
  }

  const Storyboard& storyboard_;
  StoryboardCursor cursor_;
  std::unordered_map<std::string, std::size_t> numbers_;
  std::string shapes_;
  std::string steps_;
  std::set<SourceId> sources_;
};

}  // namespace

Result<> writeStepper(std::ostream& out, const Storyboard& storyboard) {
  std::vector<std::string> parts;
  for (const char* name : {"page.html", "stepper.css", "stepper.js"}) {
    const std::filesystem::path path = assetsFolder() / "stepper" / name;
    std::ostringstream content;
    if (!(content << std::ifstream(path).rdbuf())) return Failure{"cannot read " + path.string()};
    parts.push_back(content.str());
  }
  StepperPage page(storyboard);
  for (std::size_t index = 0; index < storyboard.steps.size(); ++index) {
    if (Result<> going = storyboard.reached(index, storyboard.steps.size()); !going) return going;
    page.addStep(index);
    if (page.size() > largestPageMib << 20U) {
      return Failure{storyboard.text(refusalKey(storyboard.request, "export.page_too_large"),
                                     fmt::arg("mib", largestPageMib),
                                     fmt::arg("first", storyboard.steps.front().number),
                                     fmt::arg("last", storyboard.steps[index / 2].number))};
    }
  }
  out << page.filledIn(parts[0], parts[1], parts[2]);
  return {};
}

}  // namespace moonscope::figure
