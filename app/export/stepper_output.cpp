#include "app/export/stepper_output.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "app/export/svg.h"
#include "core/text/characters.h"
#include "core/text/literal.h"

namespace moonscope::figure {
namespace {

constexpr std::size_t bytesKeptAtEachEnd = 1U << 19U;
constexpr std::size_t mostExcerptLines = 4;
constexpr std::size_t mostExcerptBytes = 240;

// Whole lines, unless the last alone is too long.
std::size_t startOfExcerpt(std::string_view bytes) {
  const std::size_t least = bytes.size() - tailOf(bytes, mostExcerptBytes).size();
  std::size_t start = least;
  std::size_t lines = 0;
  for (std::size_t at = bytes.size(); at-- > least && lines < mostExcerptLines;) {
    if (at > 0 && bytes[at - 1] != '\n') continue;
    start = at;
    ++lines;
  }
  return start;
}

std::string printedSpan(std::size_t index, std::string_view bytes) {
  if (bytes.empty()) return "";
  return fmt::format(R"(<span data-index="{}">{}</span>)", index, markupText(displayable(bytes)));
}

std::string remarkSpan(std::size_t index, std::string_view markup) {
  return fmt::format(R"(<span data-index="{}" class="remark">{}</span>)", index, markup);
}

}  // namespace

// Output appears with the first step shown after it. In a range that stops short of the ending
// there may be none, and then it appears with the last, set apart.
StepperOutput::StepperOutput(const Storyboard& storyboard, Step last, std::size_t count)
    : text_(storyboard.text) {
  std::vector<Step> steps = storyboard.steps;
  // A lesson's answer has all the output, also where it looks back at a step.
  if (!storyboard.pages.empty()) {
    steps.front() = std::min(steps[0], steps[1]);
    steps.back() = last.next();
  }
  std::string bytes;
  std::map<std::size_t, std::size_t> endByIndex;
  for (const Output& output : storyboard.trace->outputs) {
    if (output.step > last) break;
    const std::string_view printed = storyboard.trace->textOf(output);
    if (printed.empty()) continue;
    bytes += printed;
    const auto next = std::ranges::upper_bound(steps, output.step) - steps.begin();
    endByIndex[convert<std::size_t>(next)] = bytes.size();
  }
  std::size_t from = 0;
  for (const auto& [next, to] : endByIndex) {
    const std::size_t index = std::min(next, count - 1);
    if (next == count) addRemark(index, markupText(text_["export.page.printed_later"]));
    addToWhole(index, bytes, from, to);
    addExcerpt(index, std::string_view{bytes}.substr(from, to - from));
    from = to;
  }
}

void StepperOutput::addRemark(std::size_t index, std::string_view markup) {
  whole_ += remarkSpan(index, markup);
  excerpts_ += remarkSpan(index, markup);
}

// What is kept of the bytes `from` to `to` of all output.
void StepperOutput::addToWhole(std::size_t index, std::string_view bytes, std::size_t from,
                               std::size_t to) {
  const bool fits = bytes.size() <= 2 * bytesKeptAtEachEnd;
  const std::size_t gap = fits ? to : startOfCharacter(bytes, bytesKeptAtEachEnd);
  const std::size_t rest = fits ? to : startOfCharacter(bytes, bytes.size() - bytesKeptAtEachEnd);
  if (from < gap) whole_ += printedSpan(index, bytes.substr(from, std::min(to, gap) - from));
  if (from <= gap && gap < to && gap < rest)
    whole_ += remarkSpan(index, markupText(text_.counted("export.page.left_out", rest - gap)));
  from = std::max(from, rest);
  if (from < to) whole_ += printedSpan(index, bytes.substr(from, to - from));
}

void StepperOutput::addExcerpt(std::size_t index, std::string_view bytes) {
  const std::size_t start = startOfExcerpt(bytes);
  const auto earlier = convert<std::uint64_t>(std::ranges::count(bytes.substr(0, start), '\n'));
  if (earlier > 0)
    excerpts_ += remarkSpan(index, markupText(text_.counted("export.page.earlier_lines", earlier)));
  const bool midLine = start > 0 && bytes[start - 1] != '\n';
  excerpts_ += printedSpan(index, (midLine ? "…" : "") + std::string{bytes.substr(start)});
}

}  // namespace moonscope::figure
