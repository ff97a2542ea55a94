#include "app/workbench/run.h"

#include <cmath>
#include <utility>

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
      playback(traces, topic, stop),
      rigs(traces.size()),
      occupancies(traces.size()),
      timeline(trace->lastStep()),
      output(linesOf(*trace)) {}

Step Run::visibleStep() const { return asking() ? predictor->question().shown : playback.step(); }

std::size_t Run::outputLinesShown() const {
  const bool ended = !asking() && !playback.beyond(playback.step(), Direction::Forward);
  return ended ? output.size() : outputLinesBefore();
}

std::size_t Run::outputLinesBefore() const {
  const auto end = std::partition_point(output.begin(), output.end(), [&](const OutputLine& line) {
    return line.step < playback.step();
  });
  return convert<std::size_t>(end - output.begin());
}

std::string_view Run::textOf(std::size_t outputLine) const {
  constexpr std::size_t longestShown = 2000;
  const std::string_view rest =
      std::string_view{trace->outputText}.substr(output[outputLine].offset, longestShown);
  return rest.substr(0, rest.find('\n'));
}

const GuidedStop* Run::stopHere() const {
  const auto stop = std::find_if(stops.begin(), stops.end(), [&](const GuidedStop& each) {
    return each.step == playback.step();
  });
  return stop != stops.end() && !asking() ? &*stop : nullptr;
}

}  // namespace moonscope::window
