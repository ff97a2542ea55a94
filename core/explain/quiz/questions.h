// Questions for predict mode and worksheets, made from any trace. They belong to a topic, and
// askers.h has the function that asks each topic's.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/text.h"
#include "core/trace/replay.h"

namespace moonscope {

enum class QuestionKind : std::uint8_t {
  // About a table.
  WhichPart,
  WhichNode,
  WhoMoves,
  WhatSizes,
  WhatLength,
  // For any topic.
  WhatValue,    // `answer` is a Lua literal, to be typed
  WhichChoice,  // one of `choices`
};

bool hasQuestions(Topic topic);

// While it is open, show the topic's picture or `table` at rest as of step `shown`, and hide the
// narration, the outline and the timeline's marks ahead. Only `answer` and `why` give the answer
// away.
struct Question {
  QuestionKind kind = QuestionKind::WhichPart;
  Topic topic = Topic::Tables;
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
  bool hasIntegers = true;  // so 3 and 3.0 are two answers
  std::vector<std::int64_t> rightNumbers;
  std::optional<Place> rightPlace;
  std::optional<Place> contested;  // a click on it chooses its occupant, the second choice
};

// NotAnAnswer: a click or text that says nothing about this question, which should stay open.
enum class Verdict : std::uint8_t { Right, Wrong, NotAnAnswer };

Verdict checkChoice(const Question& question, std::size_t choice);
Verdict checkClick(const Question& question, Place place);
Verdict checkTyped(const Question& question, std::string_view typed);
// The type of the right answer, if the typed one is wrong in nothing else: 72 for "72".
std::optional<Kind> typeMissedBy(const Question& question, std::string_view typed);

// It has a replay of its own, so asking moves nothing on screen.
class Quiz {
 public:
  explicit Quiz(SharedTrace trace, Topic topic = Topic::Tables)
      : replay_(std::move(trace)), topic_(topic) {}

  // The question to ask before showing `step`, if an operation worth asking about begins there.
  std::optional<Question> before(Step step, const Text& text);
  // The first question whose `shown` is `from` or later, and before `until`. It looks a bounded way
  // ahead.
  std::optional<Question> next(Step from, const Text& text, Step until = Step{UINT32_MAX});
  // Up to `count` questions in order of steps, of as many kinds as the run has.
  std::vector<Question> worksheet(std::size_t count, const Text& text);

 private:
  Replay replay_;
  Topic topic_;
};

}  // namespace moonscope
