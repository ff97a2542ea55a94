// Questions for predict mode and worksheets, made from any trace. Each is about one operation and
// is asked before that operation's first step.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/text.h"
#include "core/trace/replay.h"

namespace moonscope {

enum class QuestionKind : std::uint8_t { WhichPart, WhichNode, WhoMoves, WhatSizes, WhatLength };

// While it is open, show `table` at rest as of step `shown`, and hide the narration, the outline
// and the timeline's marks ahead. Only `answer` and `why` give the answer away.
struct Question {
  QuestionKind kind = QuestionKind::WhichPart;
  TableId table;
  SiteId site;
  Step shown;                        // the step before the operation
  Step last;                         // the operation's last step
  std::string statement;             // t[104] = "new"
  std::string prompt;                // with every fact needed that the picture lacks
  std::vector<std::string> choices;  // for buttons; empty where the answer is typed or clicked
  std::string inputHint;             // how to answer: "Click a node, or type its number."
  std::string answer;
  std::string why;

  // What the checks below go by.
  std::size_t rightChoice = 0;
  std::vector<std::int64_t> rightNumbers;
  std::optional<Place> rightPlace;
  std::optional<Place> contested;  // a click on it chooses its occupant, the second choice
};

// NotAnAnswer: a click or text that says nothing about this question, which should stay open.
enum class Verdict : std::uint8_t { Right, Wrong, NotAnAnswer };

Verdict checkChoice(const Question& question, std::size_t choice);
Verdict checkClick(const Question& question, Place place);
Verdict checkTyped(const Question& question, std::string_view typed);

// It has a replay of its own, so asking moves nothing on screen.
class Quiz {
 public:
  explicit Quiz(SharedTrace trace) : replay_(std::move(trace)) {}

  // The question to ask before showing `step`, if an operation worth asking about begins there.
  std::optional<Question> before(Step step, const Text& text);
  // The first question whose `shown` is `from` or later, looking a bounded way ahead.
  std::optional<Question> next(Step from, const Text& text);
  // Up to `count` questions in order of steps, of as many kinds as the run has.
  std::vector<Question> worksheet(std::size_t count, const Text& text);

 private:
  Replay replay_;
};

}  // namespace moonscope
