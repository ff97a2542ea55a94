// What will a register hold? Asked before an instruction that works a value out.
#include "core/explain/narration/stack/stack_facts.h"
#include "core/explain/quiz/askers.h"
#include "core/text/words.h"

namespace moonscope {
namespace {

// Nobody types out a table, or all the digits of a third.
bool isTypable(const Words& words, const std::optional<Value>& value) {
  constexpr std::size_t longestAnswer = 12;
  if (!value || value->kind() > Kind::String) return false;
  const std::string written = words.of(*value);
  const bool plain = value->kind() != Kind::Float || written.find_first_of("ein") == written.npos;
  return plain && written.size() <= longestAnswer && written.find('\\') == written.npos;
}

// The listing shows what a load will give, and a copy is too easy.
bool worksOut(Opcode code) {
  const OpcodeFamily family = familyOf(code);
  return family == OpcodeFamily::Unary || family == OpcodeFamily::Binary ||
         family == OpcodeFamily::Concat || family == OpcodeFamily::Get ||
         family == OpcodeFamily::Vararg;
}

// Adding up the stack costs too much for each step of a long run, so most are turned down by their
// event and line alone. A register that keeps its value would show the answer anyway.
bool mayBeWorthAsking(const Words& words, const Record& record) {
  const auto* seen = std::get_if<event::Stack>(&record.event);
  if (seen == nullptr || seen->change != StackChange::Executed || !record.operation.site)
    return false;
  const InstructionSet& set = releaseOf(words.version()).instructions;
  const std::uint32_t line = words.trace().site(record.operation.site).line;
  const std::size_t at = seen->pc - 1;
  const auto mayBeIt = [&](const PrototypeImage& function) {
    return at < std::min(function.code.size(), function.lines.size()) &&
           function.lines[at] == line && worksOut(set.opcodeIn(function.code[at]));
  };
  return std::ranges::any_of(words.trace().prototypes, mayBeIt) &&
         std::ranges::any_of(seen->edit.slots,
                             [&](const SlotImage& slot) { return isTypable(words, slot.value); });
}

}  // namespace

std::optional<Question> askAboutStack(Replay& replay, Step step, const Text& text) {
  const Trace& trace = replay.trace();
  Words words{trace, text};
  if (!mayBeWorthAsking(words, replay.events().at(step))) return std::nullopt;
  const InstructionInHand inHand = instructionInHand(trace, stackStepAt(replay.events(), step));
  if (inHand.function == nullptr) return std::nullopt;
  const Formula formula = formulaOf(trace, *inHand.function, inHand.pc, text, inHand.execution);
  if (!worksOut(formula.opcode)) return std::nullopt;
  const auto result = std::ranges::find(formula.terms, TermRole::Result, &FormulaTerm::role);
  if (result == formula.terms.end() || !isTypable(words, result->value)) return std::nullopt;

  Question question{.kind = QuestionKind::WhatValue, .statement = formula.line()};
  words.know({{"register", *result->inRegister},
              {"pc", inHand.pc},
              {"opcode", std::string{nameOf(formula.opcode)}},
              {"formula", formula.line()},
              {"values", formula.line(&FormulaTerm::valued)}});
  question.prompt = words("questions.register");
  question.inputHint = words("questions.register.hint");
  question.answer = words.of(*result->value);
  question.hasIntegers = words.rules().hasIntegers();
  question.why = words("questions.register.why");
  return question;
}

}  // namespace moonscope
