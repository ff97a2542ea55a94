#include "core/explain/quiz/on_paper.h"

#include <algorithm>
#include <map>

#include "core/text/literal.h"
#include "core/text/words.h"
#include "core/trace/stack_state.h"

namespace moonscope {
namespace {

struct Candidate {
  Question question;
  std::size_t round = 0;  // how many of its kind go before it
  TableShape shown;
  TableShape answered;
  std::vector<std::string> stackValues;
};

Candidate candidateOf(Replay& replay, Question question) {
  Candidate candidate;
  const auto shapeAt = [&](Step step) {
    replay.seek(step);
    return replay.table(question.table)->shape();
  };
  if (question.topic == Topic::Tables) {
    candidate.shown = shapeAt(question.shown);
    candidate.answered = shapeAt(question.last);
  } else if (question.topic == Topic::Stack) {
    const StackStep step = stackStepAt(replay.events(), question.last);
    for (const std::optional<Value>& value : step.before.running().slots) {
      if (value) candidate.stackValues.push_back(literal(replay.trace(), *value));
    }
  }
  candidate.question = std::move(question);
  return candidate;
}

bool givesAway(const Candidate& later, const Candidate& earlier, Pictures pictures) {
  const Question& asked = earlier.question;
  if (later.question.table != asked.table) return false;
  const bool sameNodes = earlier.answered.nodeCount == later.shown.nodeCount;
  switch (asked.kind) {
    case QuestionKind::WhichNode:
    case QuestionKind::WhoMoves:
      return sameNodes && pictures == Pictures::SameRun;
    case QuestionKind::WhatSizes:
      return sameNodes && earlier.answered.arraySize == later.shown.arraySize;
    case QuestionKind::WhatLength:
      return earlier.answered.arraySize > 0 && later.shown.hint.value == asked.rightNumbers.front();
    case QuestionKind::WhatValue:
      return std::ranges::count(later.stackValues, asked.answer) > 0;
    case QuestionKind::WhichPart:
    case QuestionKind::WhichChoice:
      break;
  }
  return true;
}

}  // namespace

std::vector<Question> withoutGiveaways(const SharedTrace& trace, std::vector<Question> candidates,
                                       std::size_t most, Pictures pictures) {
  Replay replay{trace};
  std::vector<Candidate> waiting;
  std::map<QuestionKind, std::size_t> rounds;
  // From the last, whose answer nothing follows, and whose table is the fullest.
  std::ranges::reverse(candidates);
  for (Question& question : candidates) {
    waiting.push_back(candidateOf(replay, std::move(question)));
    waiting.back().round = rounds[waiting.back().question.kind]++;
  }
  std::ranges::stable_sort(waiting, {}, &Candidate::round);
  std::vector<const Candidate*> chosen;
  for (const Candidate& next : waiting) {
    const auto clashes = [&](const Candidate* other) {
      return next.question.shown < other->question.shown ? givesAway(*other, next, pictures)
                                                         : givesAway(next, *other, pictures);
    };
    if (chosen.size() < most && std::ranges::none_of(chosen, clashes)) chosen.push_back(&next);
  }
  std::vector<Question> questions;
  questions.reserve(chosen.size());
  for (const Candidate* each : chosen) questions.push_back(each->question);
  std::ranges::sort(questions, {}, &Question::shown);
  return questions;
}

std::vector<std::string> hashFacts(Replay& replay, TableId table, Step shown, Step last,
                                   const Text& text) {
  const Words words{replay.trace(), text};
  replay.seek(shown);
  const std::shared_ptr<const TableState> before = replay.table(table);
  const auto isHeld = [&](Value key) {
    for (std::uint32_t node = 0; node < before->nodes.size(); ++node) {
      if (before->nodes[node].key == key) return true;
    }
    return false;
  };
  const bool integersTakeLowBits = words.rules().numberHash == NumberHash::IntegerLowBits;
  bool hasPlainIntegers = false;
  std::map<std::string, std::string> byLowBits;
  std::map<std::string, std::string> byOddModulus;
  for (Step step = replay.trace().table(table).created; step <= last; step = step.next()) {
    const Record record = replay.events().at(step);
    const auto note = [&](const auto* event) {
      if (event == nullptr || event->modulus == 0 || (step <= shown && !isHeld(event->key))) return;
      const Value key = event->key;
      if (key.is(Kind::Integer) && key.asInteger() >= 0 && words.rules().hasIntegers()) {
        hasPlainIntegers = true;
        return;
      }
      const bool lowBits = key.is(Kind::String) || key.is(Kind::Boolean) ||
                           (key.is(Kind::Integer) && integersTakeLowBits);
      (lowBits ? byLowBits : byOddModulus)[words.of(key)] =
          words("questions.hash_of", {{"key", words.of(key)}, {"hash", event->hash}});
    };
    if (record.operation.table != table) continue;
    note(std::get_if<event::MainPosition>(&record.event));
    note(std::get_if<event::Move>(&record.event));
  }
  std::vector<std::string> facts;
  if (hasPlainIntegers) {
    facts.push_back(
        words(integersTakeLowBits ? "questions.node.low_bits" : "questions.node.odd_modulus"));
  }
  const auto state = [&](std::string_view key, const std::map<std::string, std::string>& hashes) {
    std::vector<std::string> items;
    items.reserve(hashes.size());
    for (const auto& entry : hashes) items.push_back(entry.second);
    if (!items.empty()) facts.push_back(words(key, {{"hashes", words.list(items)}}));
  };
  state("questions.hashes.low_bits", byLowBits);
  state("questions.hashes.odd_modulus", byOddModulus);
  return facts;
}

}  // namespace moonscope
