// Judging what the student clicks or types.
#include <algorithm>
#include <cctype>
#include <charconv>

#include "core/base/parse_number.h"
#include "core/explain/quiz/questions.h"
#include "core/text/typed.h"

namespace moonscope {
namespace {

Verdict judged(bool right) { return right ? Verdict::Right : Verdict::Wrong; }

// "8 1", "8,1" and "8 slots and 1 node" all say the same.
std::vector<std::int64_t> numbersIn(std::string_view typed) {
  std::vector<std::int64_t> numbers;
  const char* const stop = typed.data() + typed.size();
  for (const char* at = typed.data(); at != stop;) {
    std::int64_t number = -1;
    const char* end = std::from_chars(at, stop, number).ptr;
    if (end != at) numbers.push_back(number);
    at = std::max(end, at + 1);
  }
  return numbers;
}

bool beginsLike(std::string_view choice, std::string_view typed) {
  const auto lower = [](char letter) { return std::tolower(convert<std::uint8_t>(letter)); };
  return std::ranges::equal(typed, choice.substr(0, typed.size()), {}, lower, lower);
}

std::optional<std::size_t> choiceTyped(const Question& question, std::string_view typed) {
  const std::vector<std::string>& choices = question.choices;
  // Exactly first, because 1 and "1" can both be on offer.
  auto match = std::ranges::find(choices, typed);
  if (match == choices.end()) {
    match = std::ranges::find_if(choices, [&](const std::string& choice) {
      return question.kind == QuestionKind::WhichPart ? beginsLike(choice, typed)
                                                      : unquoted(choice) == unquoted(typed);
    });
  }
  if (match == choices.end()) return std::nullopt;
  return match - choices.begin();
}

enum class LiteralType : std::uint8_t { None, Word, String, Integer, Float };

// A bare word is none, but for nil, true and false.
LiteralType typeOfLiteral(std::string_view literal) {
  if (unquoted(literal) != literal) return LiteralType::String;
  if (literal == "nil" || literal == "true" || literal == "false") return LiteralType::Word;
  if (literal.find_first_not_of("0123456789+-.eE") != literal.npos || !parseNumber<double>(literal))
    return LiteralType::None;
  return literal.find_first_of(".eE") == literal.npos ? LiteralType::Integer : LiteralType::Float;
}

bool readAlike(std::string_view one, std::string_view other) {
  const std::optional<double> number = parseNumber<double>(unquoted(one));
  const bool areStrings = unquoted(one) != one && unquoted(other) != other;
  return unquoted(one) == unquoted(other) ||
         (!areStrings && number && number == parseNumber<double>(unquoted(other)));
}

// 12, 12.0 and "12" are three answers, but 3.5 and 3.50 are one.
Verdict checkLiteral(const Question& question, std::string_view typed) {
  const LiteralType given = typeOfLiteral(typed);
  const LiteralType wanted = typeOfLiteral(question.answer);
  if (given == LiteralType::None) return Verdict::NotAnAnswer;
  const bool areNumbers = given >= LiteralType::Integer && wanted >= LiteralType::Integer;
  return judged(readAlike(question.answer, typed) &&
                (given == wanted || (areNumbers && !question.hasIntegers)));
}

}  // namespace

Verdict checkChoice(const Question& question, std::size_t choice) {
  if (choice >= question.choices.size()) return Verdict::NotAnAnswer;
  return judged(choice == question.rightChoice);
}

Verdict checkClick(const Question& question, Place place) {
  switch (question.kind) {
    case QuestionKind::WhichPart:
      return checkChoice(question, ordinal(place.part));
    case QuestionKind::WhichNode:
      return place.inArray() ? Verdict::NotAnAnswer : judged(place == question.rightPlace);
    case QuestionKind::WhoMoves:
      return place == question.contested ? checkChoice(question, 1) : Verdict::NotAnAnswer;
    case QuestionKind::WhatLength:
      if (place == question.rightPlace) return Verdict::Right;
      return place.inArray() ? Verdict::Wrong : Verdict::NotAnAnswer;
    case QuestionKind::WhatSizes:
    case QuestionKind::WhatValue:
    case QuestionKind::WhichChoice:
      break;
  }
  return Verdict::NotAnAnswer;
}

Verdict checkTyped(const Question& question, std::string_view typed) {
  typed = trimmed(typed);
  if (typed.empty()) return Verdict::NotAnAnswer;
  if (question.kind == QuestionKind::WhatValue) return checkLiteral(question, typed);
  if (!question.choices.empty()) {
    const std::optional<std::size_t> choice = choiceTyped(question, typed);
    return choice ? checkChoice(question, *choice) : Verdict::NotAnAnswer;
  }
  const std::vector<std::int64_t> numbers = numbersIn(typed);
  if (numbers.size() != question.rightNumbers.size()) return Verdict::NotAnAnswer;
  return judged(numbers == question.rightNumbers);
}

std::optional<Kind> typeMissedBy(const Question& question, std::string_view typed) {
  typed = trimmed(typed);
  if (question.kind != QuestionKind::WhatValue || checkTyped(question, typed) != Verdict::Wrong ||
      !readAlike(question.answer, typed))
    return std::nullopt;
  const LiteralType wanted = typeOfLiteral(question.answer);
  if (wanted == LiteralType::Word) return question.answer == "nil" ? Kind::Nil : Kind::Boolean;
  if (wanted == LiteralType::String) return Kind::String;
  return wanted == LiteralType::Integer ? Kind::Integer : Kind::Float;
}

}  // namespace moonscope
