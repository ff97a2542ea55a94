#include <algorithm>

#include "core/explain/quiz/askers.h"

namespace moonscope {
namespace {

constexpr std::uint32_t stepsSearched = 100'000;

Asker askerOf(Topic topic) {
  switch (topic) {
    case Topic::Tables:
      return askAboutTables;
    case Topic::Objects:
    case Topic::Gc:
      return askAboutObjects;
    case Topic::Stack:
      return askAboutStack;
    default:
      return nullptr;
  }
}

}  // namespace

bool hasQuestions(Topic topic) { return askerOf(topic) != nullptr; }

std::vector<Step> spreadOut(const std::vector<Step>& steps) {
  std::vector<Step> order;
  std::vector<std::pair<std::size_t, std::size_t>> ranges{{0, steps.size()}};
  for (std::size_t next = 0; next < ranges.size(); ++next) {
    const auto [begin, end] = ranges[next];
    if (begin == end) continue;
    const std::size_t middle = (begin + end) / 2;
    order.push_back(steps[middle]);
    ranges.insert(ranges.end(), {{begin, middle}, {middle + 1, end}});
  }
  return order;
}

std::optional<Question> Quiz::before(Step step, const Text& text) {
  if (!hasQuestions(topic_) || step == Step{} || step > replay_.trace().lastStep() ||
      !replay_.events().shows({topic_}, step))
    return std::nullopt;
  std::optional<Question> question = askerOf(topic_)(replay_, step, text);
  if (!question) return std::nullopt;
  question->topic = topic_;
  question->site = replay_.events().at(step).operation.site;
  question->shown = step.previous();
  question->last = std::max(question->last, step);
  if (!question->choices.empty()) question->answer = question->choices[question->rightChoice];
  return question;
}

std::optional<Question> Quiz::next(Step from, const Text& text, Step until) {
  std::optional<Step> step = from;
  for (std::uint32_t searched = 0; searched < stepsSearched; ++searched) {
    step = replay_.events().nextShown({topic_}, *step);
    if (!step || *step > until) break;
    if (std::optional<Question> question = before(*step, text)) return question;
  }
  return std::nullopt;
}

std::vector<Question> Quiz::worksheet(std::size_t count, const Text& text) {
  if (topic_ == Topic::Tables) {
    return tableWorksheet(replay_, std::min(Step{stepsSearched}, replay_.trace().lastStep()), count,
                          text);
  }
  constexpr std::size_t mostOffers = 500;
  std::vector<Step> offers;
  for (auto found = next(Step{}, text); found && offers.size() < mostOffers;
       found = next(found->last, text)) {
    offers.push_back(found->shown.next());
  }
  offers = spreadOut(offers);
  offers.resize(std::min(offers.size(), count));
  std::ranges::sort(offers);
  std::vector<Question> questions;
  questions.reserve(offers.size());
  for (const Step step : offers) questions.push_back(*before(step, text));
  return questions;
}

}  // namespace moonscope
