// Predict mode: holds playback before each operation worth a question, and keeps the score.
#pragma once

#include <set>

#include "core/explain/quiz/questions.h"

namespace moonscope {

class Predictor {
 public:
  enum class State : std::uint8_t { Watching, Asking, Right, Wrong, Shown };

  Predictor(SharedTrace trace, Topic topic) : quiz_(std::move(trace), topic) {}

  // For Playback::gate. A move that would show an answer ends on the operation's first step,
  // which is then drawn as a question.
  std::optional<Step> gate(Step from, Step to, const Text& text);
  // The question that such a move would stop at.
  std::optional<Question> firstBetween(Step from, Step to, const Text& text);
  void translate(const Text& text);

  State state() const { return state_; }
  bool asking() const { return state_ == State::Asking; }
  const Question& question() const { return question_; }  // unless watching

  // False if the question stays open. Without a verdict, the answer is shown and not scored.
  bool answer(std::optional<Verdict> verdict, std::string_view typed = {});
  const std::string& typed() const { return typed_; }  // empty after a click
  int answered() const { return answered_; }
  int right() const { return right_; }

 private:
  Quiz quiz_;
  State state_ = State::Watching;
  Question question_;
  std::string typed_;
  std::set<Step> settled_;  // by Question::shown
  int answered_ = 0;
  int right_ = 0;
};

}  // namespace moonscope
