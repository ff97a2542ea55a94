// The page for the browser. Its script only swaps what is written here: see assets/stepper.
#include <fmt/format.h>

#include <array>
#include <ostream>
#include <set>

#include "app/export/formats.h"
#include "app/export/page_parts.h"
#include "app/export/stepper_frames.h"
#include "app/export/stepper_output.h"
#include "app/export/svg.h"
#include "core/text/literal.h"
#include "core/text/prose.h"
#include "core/text/run_text.h"

namespace moonscope::figure {
namespace {

constexpr int motionFrames = 10;
constexpr std::size_t mostStepsWithMotion = 200;
constexpr std::size_t largestPageMib = 64;

std::string wordsMarkup(const Narration& narration) {
  return fmt::format(R"(<div data-part="narration"><p class="label">{}</p><h2>{}</h2><p>{}</p>)"
                     R"(<p class="aside">{}</p></div>)",
                     proseMarkup(narration.label), proseMarkup(narration.title),
                     proseMarkup(narration.body), proseMarkup(narration.aside));
}

std::string outlineMarkup(const Outline& outline) {
  if (outline.lines.empty()) return "";
  constexpr std::array classes{"ahead", "current", "done", "skipped"};
  std::string lines;
  for (const OutlineLine& line : outline.lines) {
    lines += fmt::format(R"(<li class="{}" style="--depth:{}">{}</li>)",
                         classes.at(ordinal(line.progress)), line.depth, proseMarkup(line.text));
  }
  return fmt::format(
      R"(<div data-part="outline"><h3><span>{}</span> <code>{}</code></h3><ul>{}</ul></div>)",
      proseMarkup(outline.title), markupText(outline.function), lines);
}

// The place, the lit line and the variables, as text.
std::string cLineMarkup(const SourceView* source) {
  if (source == nullptr) return "";
  std::string markup;
  for (const std::string& line : linesAbout(*source))
    markup += "<code>" + markupText(displayable(line)) + "</code> ";
  return R"(<div data-part="c-line">)" + markup + "</div>";
}

// It shows a lesson's pages, or else steps, and then the ending if they reach the end of the run.
class StepperPage {
 public:
  explicit StepperPage(const Storyboard& storyboard)
      : storyboard_(storyboard), cursor_(storyboard) {}

  std::size_t size() const { return frames_.shapes().size() + steps_.size(); }

  void addStep(std::size_t index) {
    cursor_.turnTo(index);
    add(index, std::to_string(isLesson() ? index + 1 : cursor_.moment().step.number),
        cursor_.site(), storyboard_.steps.size() <= mostStepsWithMotion ? motionFrames : 1);
  }

  void addEnding() {
    if (storyboard_.steps.empty() || isLesson()) sources_.insert(SourceId{0});  // the script
    if (!reachesEnd()) return;
    cursor_.turnToEnding();
    const Outcome& outcome = storyboard_.trace->outcome;
    add(storyboard_.steps.size(), "end", {outcome.source, outcome.line}, 1);
  }

  std::string filledIn(const std::string& page, const std::string& style,
                       const std::string& script) const {
    const auto words = [this](std::string_view key) { return markupText(storyboard_.text[key]); };
    const StepperOutput printed = output();
    using fmt::arg;
    return fmt::format(
        fmt::runtime(page), arg("language", languageCode(storyboard_.text.language())),
        arg("title", markupText(storyboard_.title())),
        arg("run", markupText(runLabel(*storyboard_.trace, storyboard_.text))),
        arg("colors", colorVariables(storyboard_.theme())), arg("style", style),
        arg("script", script), arg("svg", svgRootAttributes),
        arg("kind", isLesson()                    ? "captioned lesson"
                    : storyboard_.request.caption ? "captioned"
                                                  : "bare"),
        arg("sources", sourceMarkup()), arg("output", printed.whole()),
        arg("excerpts", printed.excerpts()), arg("shapes", frames_.shapes()), arg("steps", steps_),
        arg("output_title", words("export.page.output")), arg("first", words("export.page.first")),
        arg("back", words("export.page.back")), arg("play", words("export.page.play")),
        arg("forward", words("export.page.forward")), arg("last", words("export.page.last")),
        arg("slider", words("export.page.slider")),
        arg("arrow_keys", words("export.page.arrow_keys")),
        arg("space_key", words("export.page.space_key")),
        arg("end_keys", words("export.page.end_keys")),
        arg("picture", words("export.page.picture")),
        arg("script_title", words("export.page.script")),
        arg("listing", words("export.page.listing")), arg("speed", words("export.page.speed")),
        arg("number", words("export.page.number")),
        arg("no_script", words("export.page.no_script")));
  }

 private:
  Step lastStep() const {
    return storyboard_.request.steps ? storyboard_.request.steps->last
                                     : storyboard_.trace->lastStep();
  }
  bool isLesson() const { return !storyboard_.pages.empty(); }
  bool reachesEnd() const { return !isLesson() && lastStep() >= storyboard_.trace->lastStep(); }
  std::size_t count() const { return storyboard_.steps.size() + (reachesEnd() ? 1 : 0); }

  void add(std::size_t index, std::string_view address, const Site& site, int frames) {
    const Text& text = storyboard_.text;
    Narration narration = cursor_.narration();
    if (isLesson() && index == 0) narration.aside = text["lesson.think_first"];
    std::string line;
    if (site.line > 0) {
      sources_.insert(site.source);
      line = fmt::format(R"( data-line="s{}-{}" data-place="{}")", site.source.value, site.line,
                         markupText(text("export.line", fmt::arg("line", site.line))));
    }
    steps_ += fmt::format(
        R"(<article data-step="{}" data-counter="{}" data-color="{}" data-label="{}"{} {}>)"
        "{}{}</article>\n",
        address,
        markupText(text(isLesson() ? "lesson.page" : "export.step", fmt::arg("step", index + 1),
                        fmt::arg("last", count()))),
        cssColor(colorOf(storyboard_.theme(), narration.mechanism)),
        markupText(
            text("export.page.picture_of", fmt::arg("title", withoutMarks(narration.title)))),
        line, frames_.attributesOf(cursor_, frames),
        storyboard_.request.caption ? wordsMarkup(narration) + outlineMarkup(narration.outline)
                                    : "",
        cLineMarkup(cursor_.source()));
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

  // Without a narration, the output tells how the run ended.
  StepperOutput output() const {
    StepperOutput printed(storyboard_, lastStep(), count());
    if (reachesEnd() && !storyboard_.request.caption) {
      const Narration& ending = cursor_.narration();
      printed.addRemark(count() - 1, proseMarkup(ending.title + "\n" + ending.body));
    }
    return printed;
  }

  const Storyboard& storyboard_;
  StoryboardCursor cursor_;
  StepperFrames frames_;
  std::string steps_;
  std::set<SourceId> sources_;
};

}  // namespace

Result<> writeStepper(std::ostream& out, const Storyboard& storyboard) {
  const Result<PageParts> parts =
      PageParts::load("stepper/page.html", "stepper/stepper.css", {"stepper/stepper.js"});
  if (!parts) return parts.failure();
  StepperPage page(storyboard);
  for (std::size_t index = 0; index < storyboard.steps.size(); ++index) {
    if (Result<> going = storyboard.reached(index, storyboard.steps.size()); !going) return going;
    page.addStep(index);
    if (page.size() > largestPageMib << 20U) {
      return Failure{storyboard.text(
          refusalKey(storyboard.request, "export.page_too_large"), fmt::arg("mib", largestPageMib),
          fmt::arg("first",
                   numberFor(storyboard.trace, storyboard.request, storyboard.steps.front())),
          fmt::arg("last",
                   numberFor(storyboard.trace, storyboard.request, storyboard.steps[index / 2])))};
    }
  }
  page.addEnding();
  out << page.filledIn(parts->page, parts->style, parts->script);
  return {};
}

}  // namespace moonscope::figure
