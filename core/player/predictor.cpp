#include "core/player/predictor.h"

namespace moonscope {

std::optional<Question> Predictor::firstBetween(Step from, Step to, const Text& text) {
  while (from < to) {
    std::optional<Question> found = quiz_.next(from, text, to);
    if (!found) break;
    if (!settled_.contains(found->shown)) return found;
    from = std::max(found->last, from.next());
  }
  return std::nullopt;
}

std::optional<Step> Predictor::gate(Step from, Step to, const Text& text) {
  if (asking() && to <= question_.shown) {
    // Held, so that the step is not played backwards: that would show it.
    state_ = State::Watching;
    return to;
  }
  if (!asking() && (to <= question_.shown || to > question_.last)) state_ = State::Watching;
  if (!asking()) {
    const std::optional<Question> found = firstBetween(from, to, text);
    if (!found) return std::nullopt;
    question_ = *found;
    state_ = State::Asking;
  }
  return question_.shown.next();
}

void Predictor::translate(const Text& text) {
  if (state_ == State::Watching) return;
  question_ = quiz_.before(question_.shown.next(), text).value_or(question_);
}

bool Predictor::answer(std::optional<Verdict> verdict, std::string_view typed) {
  if (!asking() || verdict == Verdict::NotAnAnswer) return false;
  typed_ = typed;
  settled_.insert(question_.shown);
  state_ = !verdict ? State::Shown : verdict == Verdict::Right ? State::Right : State::Wrong;
  answered_ += verdict ? 1 : 0;
  right_ += state_ == State::Right ? 1 : 0;
  return true;
}

}  // namespace moonscope
