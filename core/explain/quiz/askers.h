// Each topic with questions has one function that asks them, listed in quiz.cpp.
#pragma once

#include "core/explain/quiz/questions.h"

namespace moonscope {

// The question to ask before `step` is shown, if there is one. That is a step which the topic's
// view stops at. An asker may move the replay, and is called for step after step, so it should turn
// most down cheaply. The quiz fills in `topic`, `site` and `shown`, the `answer` of a question with
// choices, and `last` if that is the step itself.
using Asker = std::optional<Question> (*)(Replay& replay, Step step, const Text& text);

std::optional<Question> askAboutTables(Replay& replay, Step step, const Text& text);
std::optional<Question> askAboutObjects(Replay& replay, Step step, const Text& text);
std::optional<Question> askAboutStack(Replay& replay, Step step, const Text& text);

// One operation can offer several kinds of question, so tables choose their own set.
std::vector<Question> tableWorksheet(Replay& replay, Step last, std::size_t count,
                                     const Text& text);

// The middle first, then the quarters and so on, so that any prefix is spread over the run.
std::vector<Step> spreadOut(const std::vector<Step>& steps);

}  // namespace moonscope
