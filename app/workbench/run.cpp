#include "app/workbench/run.h"

#include <cmath>
#include <utility>

#include "core/text/literal.h"
#include "core/trace/stack_state.h"

namespace moonscope::window {
namespace {

// A line appears at the step that began it.
std::vector<OutputLine> linesOf(const Trace& trace) {
  std::vector<OutputLine> lines;
  bool atLineStart = true;
  for (const Output& output : trace.outputs) {
    const std::string_view text = trace.textOf(output);
    for (std::size_t at = 0; at < text.size();) {
      if (atLineStart) lines.push_back({output.step, output.stream, output.offset + at});
      const std::size_t end = text.find('\n', at);
      atLineStart = end != text.npos;
      at = atLineStart ? end + 1 : text.size();
    }
  }
  return lines;
}

TextExtent extentOf(std::string_view text) {
  TextExtent extent;
  for (; !text.empty(); ++extent.lines) {
    const std::size_t length = std::min(text.find('\n'), text.size());
    extent.columns = std::max(extent.columns, length);
    text.remove_prefix(std::min(length + 1, text.size()));
  }
  return extent;
}

}  // namespace

Step TimelineRange::stepAt(double share) const {
  return {convert<std::uint32_t>(std::lround(std::lerp(from_, to_, std::clamp(share, 0.0, 1.0))))};
}

void TimelineRange::zoom(double factor, double aboutShare) {
  constexpr double fewestSteps = 20;
  const double span = std::max((to_ - from_) / factor, fewestSteps);
  place(std::lerp(from_, to_, aboutShare) - span * aboutShare, span);
}

void TimelineRange::follow(Step step) {
  if (std::exchange(followed_, step) == step) return;
  const double span = to_ - from_;
  if (step.number < from_ || step.number > to_) place(step.number - span / 2, span);
}

void TimelineRange::place(double from, double span) {
  from_ = std::max(std::min(from, last_ - span), 1.0);
  to_ = std::min(from_ + span, last_);
}

Run::Run(const std::vector<SharedTrace>& traces, Topic topic, const std::stop_token& stop)
    : trace(traces.front()),
      script(trace->sources.empty() ? "" : trace->sources.front().text),
      scriptExtent(extentOf(script)),
      playback(traces, topic, stop),
      rigs(traces.size()),
      occupancies(traces.size()),
      readers(traces.size()),
      timeline(trace->lastStep()),
      output(linesOf(*trace)) {}

Step Run::visibleStep() const { return asking() ? predictor->question().shown : playback.step(); }

std::size_t Run::outputLinesShown() const {
  if (playback.atEnd()) return output.size();
  const auto end = std::partition_point(output.begin(), output.end(), [&](const OutputLine& line) {
    return line.step < playback.step();
  });
  return convert<std::size_t>(end - output.begin());
}

std::string_view Run::printedBy(std::size_t side) const {
  const Cursor& cursor = playback.sides()[side];
  const Trace& own = cursor.trace();
  const auto later = std::ranges::lower_bound(own.outputs, cursor.step(), {}, &Output::step);
  const bool whole = playback.atEnd() || later == own.outputs.end();
  return std::string_view{own.outputText}.substr(0, whole ? own.outputText.size() : later->offset);
}

std::string Run::textOf(std::size_t outputLine) const {
  constexpr std::size_t longestShown = 2000;
  const std::string_view printed = printedBy(0);
  const std::string_view rest =
      printed.substr(std::min(output[outputLine].offset, printed.size()), longestShown);
  return displayable(rest.substr(0, rest.find('\n')));
}

bool Run::usesModules() const {
  return std::any_of(trace->sources.begin() + 1, trace->sources.end(),
                     [](const Source& source) { return source.name.ends_with(".lua"); });
}

const Difference* Run::differenceHere() const {
  const std::vector<Cursor>& sides = playback.sides();
  for (const Difference& difference : differences) {
    if (!playback.atEnd() && difference.steps == Steps{sides[0].step(), sides[1].step()})
      return &difference;
  }
  return nullptr;
}

SourceLine Run::litLine() const {
  if (playback.atEnd()) return {trace->outcome.source, trace->outcome.line};
  const bool looksAhead = page() == Guide::Page::Question && guide.route.questionBefore;
  const Step step = looksAhead ? *guide.route.questionBefore : playback.step();
  return step == Step{} ? SourceLine{} : lineAt(playback.lead().events(), step);
}

SourceLine Run::callerLine() const {
  const EventReader& events = playback.lead().events();
  if (playback.atEnd() || playback.step() == Step{} || page() == Guide::Page::Question ||
      !std::holds_alternative<event::Stack>(events.at(playback.step()).event)) {
    return {};
  }
  const StackState state = stackStepAt(events, playback.step()).after;
  SourceLine caller;
  SourceLine lit;
  for (const FrameImage& frame : state.running().frames) {
    const PrototypeImage* function = trace->prototype(frame.prototype);
    if (function != nullptr && frame.pc - 1 < function->lines.size())
      caller = std::exchange(lit, {function->source, function->lines[frame.pc - 1]});
  }
  return caller;
}

}  // namespace moonscope::window
