#include "core/explain/quiz/questions.h"

#include <set>

#include "tests/core/explain/explaining.h"
#include "tests/support/random_script.h"

namespace moonscope::test {
namespace {

using enum Verdict;

Question lastQuestion(std::string_view script, const Text& text = english()) {
  Quiz quiz{run(script)};
  Question last = quiz.next({}, text).value();
  while (const auto question = quiz.next(last.last, text)) last = *question;
  return last;
}

// Where the key of the question's operation ends up, by searching the table.
std::optional<Place> placeAfter(const Question& question, Replay& replay) {
  replay.seek(question.last);
  const Event event = replay.events().at(question.last).event;
  const auto* insert = std::get_if<event::Insert>(&event);
  const auto table = replay.table(question.table);
  for (std::uint32_t index = 0; insert != nullptr && index < table->nodes.size(); ++index) {
    const NodeState& node = table->nodes[index];
    if (node.isLive() && node.key == insert->key) return Place::at(NodeIndex{index});
  }
  return std::nullopt;
}

TEST(Questions, WhoMovesIsAnsweredByChoiceClickOrKey) {
  const Question question = lastQuestion(relocationScript);
  ASSERT_EQ(question.kind, QuestionKind::WhoMoves);
  EXPECT_THAT(question.choices, ElementsAre("104", "121"));
  EXPECT_EQ(checkChoice(question, 1), Right);
  EXPECT_EQ(checkTyped(question, " 121 "), Right);
  EXPECT_EQ(checkTyped(question, "104"), Wrong);
  EXPECT_EQ(checkTyped(question, "12"), NotAnAnswer);
  EXPECT_EQ(checkClick(question, Place::at(NodeIndex{6})), Right);
  EXPECT_EQ(checkClick(question, Place::at(NodeIndex{2})), NotAnAnswer);
  EXPECT_THAT(question.why, HasSubstr("only a guest"));
  EXPECT_THAT(question.prompt, Not(HasSubstr("guest")));
}

TEST(Questions, SizesAreTypedInAnyReasonableWay) {
  const Question question = lastQuestion("t = {1, 2, 3, 4}; t[100] = 0; t[6] = 0");
  ASSERT_EQ(question.kind, QuestionKind::WhatSizes);
  for (const char* typed : {"8 1", "8,1", "8，1", "8 slots and 1 node"}) {
    EXPECT_EQ(checkTyped(question, typed), Right) << typed;
  }
  EXPECT_EQ(checkTyped(question, "1 8"), Wrong);
  EXPECT_EQ(checkTyped(question, "8"), NotAnAnswer);
  EXPECT_EQ(checkTyped(question, "99999999999999999999 1"), Wrong);
}

TEST(Questions, APartIsNamedInEitherLanguageOrClicked) {
  const Question question = lastQuestion("t = {1, 2, 3, nil}; t[4] = 0");
  ASSERT_EQ(question.kind, QuestionKind::WhichPart);
  EXPECT_EQ(checkTyped(question, "ARRAY"), Right);
  EXPECT_EQ(checkTyped(question, "h"), Wrong);
  EXPECT_EQ(checkClick(question, Place::slot(1)), Right);
  EXPECT_EQ(checkTyped(lastQuestion("t = {}; t[1] = 0", chinese()), "数组"), Right);
}

TEST(Questions, ALengthIsTypedOrClicked) {
  const Question question = lastQuestion("t = {1, nil, 3, nil}; return #t");
  EXPECT_EQ(question.answer, "3");
  EXPECT_EQ(checkClick(question, Place::slot(3)), Right);
  EXPECT_EQ(checkClick(question, Place::slot(1)), Wrong);
  EXPECT_THAT(question.why, HasSubstr("its borders are 1 and 3"));
}

TEST(Questions, TheLengthOfAnAppendIsNotAsked) {
  Quiz quiz{run("t = {} for i = 1, 4 do t[#t + 1] = i table.insert(t, i) end print(#t)")};
  int lengths = 0;
  for (const Question& question : quiz.worksheet(100, english())) {
    lengths += question.kind == QuestionKind::WhatLength ? 1 : 0;
  }
  EXPECT_EQ(lengths, 1);
}

TEST(Questions, OppositeAnswersAreAskedInTheSameWords) {
  const Question stays = lastQuestion("t = {[12] = 0, [13] = 0, [14] = 0}; t[24] = 0");
  const Question leaves = lastQuestion("t = {[13] = 0, [25] = 0, [28] = 0}; t[14] = 0");
  const auto withoutDigits = [](std::string prompt) {
    std::erase_if(prompt, [](char each) { return each >= '0' && each <= '9'; });
    return prompt;
  };
  EXPECT_NE(stays.rightChoice, leaves.rightChoice);
  EXPECT_EQ(withoutDigits(stays.prompt), withoutDigits(leaves.prompt));
}

TEST(Questions, AWorksheetOfAnyScriptHasEveryKindAndTrueAnswers) {
  for (const LuaVersion version : installedVersions()) {
    const SharedTrace trace = run(randomScript({7, 8, 60}), version);
    const std::vector<Question> sheet = Quiz{trace}.worksheet(40, english());
    ASSERT_EQ(sheet.size(), 40);
    Replay replay{trace};
    std::set<QuestionKind> kinds;
    Step previous;
    for (const Question& question : sheet) {
      kinds.insert(question.kind);
      EXPECT_TRUE(previous <= question.shown && question.shown < question.last);
      previous = question.last;
      EXPECT_EQ(checkTyped(question, question.answer), Right) << question.answer;
      const std::optional<Place> node = placeAfter(question, replay);
      const TableShape shape = replay.table(question.table)->shape();
      if (question.kind == QuestionKind::WhatSizes) {
        EXPECT_THAT(question.rightNumbers, ElementsAre(shape.arraySize, shape.nodeCount));
      } else if (question.kind <= QuestionKind::WhichNode) {
        EXPECT_EQ(checkClick(question, node.value_or(Place::slot(1))), Right) << question.statement;
      }
    }
    EXPECT_EQ(kinds.size(), 5);
  }
}

TEST(Questions, NoneIsAskedOfAStoreThatNewIndexTakesOver) {
  const SharedTrace trace =
      run("local t = setmetatable({}, {__newindex = print})\nt[1] = 1", LuaVersion::Lua51);
  for (const Question& question : Quiz{trace}.worksheet(5, english())) {
    EXPECT_NE(question.statement, "t[1] = 1");
  }
  EXPECT_EQ(
      Quiz{run("local t = {}\nt[1] = 1", LuaVersion::Lua51)}.next({}, english()).value().statement,
      "t[1] = 1");
}

TEST(Questions, NoneIsAskedInsideAnOperationOrOfAnEmptyRun) {
  Quiz quiz{run(relocationScript)};
  const Question first = quiz.next({}, english()).value();
  EXPECT_TRUE(quiz.before(first.shown.next(), english()));
  EXPECT_FALSE(quiz.before(first.shown.next().next(), english()));
  EXPECT_THAT(Quiz{run("")}.worksheet(5, english()), IsEmpty());
}

}  // namespace
}  // namespace moonscope::test
