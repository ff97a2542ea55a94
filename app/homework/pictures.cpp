#include "app/homework/pictures.h"

#include <fmt/format.h>

#include "app/export/svg.h"

namespace moonscope::homework {
namespace {

constexpr float phoneWidth = 380;
constexpr float leastLabel = 12;
constexpr int framesOfMotion = 5;

template <class... Kinds>
bool isAnyOf(const Event& event) {
  return (std::holds_alternative<Kinds>(event) || ...);
}

// Without the walks along chains, the moves of a resize, and what a traversal does between visits.
std::vector<Step> decidingSteps(const Problem& problem) {
  constexpr std::size_t mostSteps = 30;
  const EventReader events{problem.trace};
  const StepFilter filter{problem.topic()};
  std::vector<Step> steps;
  bool isResizing = false;
  for (auto step = events.nextShown(filter, problem.stretch.shown);
       step && *step <= problem.stretch.last; step = events.nextShown(filter, *step)) {
    const Record record = events.at(*step);
    const Event& event = record.event;
    isResizing = isAnyOf<event::Resize>(event) || (isResizing && !isAnyOf<event::Release>(event));
    const bool decides = problem.ask == Ask::Homes ? isAnyOf<event::MainPosition>(event)
                         : record.operation.kind == OperationKind::Next
                             ? isAnyOf<event::Visit>(event)
                             : !isAnyOf<event::Probe, event::MoveHint>(event);
    if (decides && !isResizing) steps.push_back(*step);
  }
  if (steps.size() > mostSteps) steps.erase(steps.begin(), steps.end() - mostSteps);
  return steps;
}

}  // namespace

scene::View viewFor(const Problem& problem) {
  if (problem.ask == Ask::Freed) return {.width = 560, .height = 440, .leastText = leastLabel};
  Replay replay{problem.trace};
  replay.seek(problem.stretch.shown);
  const auto table = replay.table(problem.stretch.table);
  const std::uint32_t places = table ? table->places() : 0;
  return {.width = phoneWidth,
          .height = places <= 10   ? 300.0F
                    : places <= 20 ? 380.0F
                                   : 560.0F,
          .scale = 2,
          .board = false,
          .leastText = leastLabel};
}

scene::Scene questionScene(const Problem& problem, const Text& text) {
  Replay replay{problem.trace};
  replay.seek(problem.stretch.shown);
  return buildScene(
      {replay, nullptr, problem.stretch.table, 1, scene::Showing::Question, {}, problem.topic()},
      viewFor(problem),
      {scene::themeNamed(scene::ThemeName::Light), text, figure::figureMetrics()});
}

std::string replayMarkup(const Problem& problem, figure::StepperFrames& frames, const Text& text) {
  const figure::Request request{.topic = problem.topic()};
  const ProgressCallback noProgress;
  const figure::Storyboard storyboard{problem.trace, request, text, noProgress,
                                      decidingSteps(problem)};
  figure::StoryboardCursor cursor{storyboard};
  scene::View view = viewFor(problem);
  view.height += 30;  // for the key in hand
  std::string steps;
  for (std::size_t index = 0; index < storyboard.steps.size(); ++index) {
    cursor.turnTo(index);
    const int count =
        isAnyOf<event::Insert, event::Relocate>(cursor.moment().event) ? framesOfMotion : 1;
    std::vector<std::string> motion;
    for (int frame = 1; frame <= count; ++frame)
      motion.push_back(
          frames.frameOf(cursor.pictureIn(view, convert<float>(frame) / count).shapes));
    steps += fmt::format(R"(<li data-frames="{}"><h3>{}</h3><p>{}</p></li>)",
                         fmt::join(motion, ";"), figure::proseMarkup(cursor.narration().title),
                         figure::proseMarkup(cursor.narration().body));
  }
  if (steps.empty()) return {};
  return fmt::format(
      R"(<div class="replay"><div class="picture"><svg viewBox="0 0 {0} {1}" style="--width:{0}px" {2}></svg></div>)"
      R"(<nav><button data-by="-1">{3}</button><output></output><button data-by="1">{4}</button></nav>)"
      R"(<ol aria-live="polite">{5}</ol></div>)",
      view.width, view.height, figure::svgRootAttributes,
      figure::markupText(text["export.page.back"]), figure::markupText(text["export.page.forward"]),
      steps);
}

}  // namespace moonscope::homework
