// Questions on stores and lengths. Each is asked before its operation's first step.
#include <algorithm>
#include <map>

#include "core/explain/narration/borders.h"
#include "core/explain/narration/narration.h"
#include "core/explain/narration/situation.h"
#include "core/explain/quiz/askers.h"
#include "core/text/literal.h"
#include "core/text/words.h"

namespace moonscope {
namespace {

// Nobody works out a larger table by eye.
constexpr std::uint32_t mostPlacesAsked = 256;

template <class E>
struct Sighting {
  Step step;
  E event;
  explicit operator bool() const { return step != Step{}; }
};

// One operation, as far as questions care. Events between a Census and its Release are left out.
struct Plot {
  OperationSpan operation;
  Step last;
  TableShape shape;  // before it
  Sighting<event::MainPosition> position;
  Sighting<event::Collision> collision;
  Sighting<event::Relocate> relocation;
  Sighting<event::Census> census;
  Sighting<event::Decide> decision;
  Sighting<event::Insert> insertion;
  Sighting<event::Write> write;
  Sighting<event::Border> border;
  std::vector<QuestionKind> kinds;  // the best first
};

template <class E>
void sight(Sighting<E>& sighting, Step step, const Event& event) {
  if (const E* seen = std::get_if<E>(&event)) sighting = {step, *seen};
}

std::vector<QuestionKind> kindsFor(const Plot& plot) {
  if (plot.border) return {QuestionKind::WhatLength};
  if (plot.operation.value.isNil()) return {};
  const Value key = plot.insertion ? plot.insertion.event.key : plot.operation.key;
  const bool couldBeIndex = key.is(Kind::Integer) && key.bits() <= 2 * plot.shape.arraySize + 2;
  if (plot.decision) {
    if (!couldBeIndex) return {QuestionKind::WhatSizes};
    if (plot.shape.arraySize + plot.shape.nodeCount == 0) return {QuestionKind::WhichPart};
    return {QuestionKind::WhatSizes, QuestionKind::WhichPart};
  }
  if (plot.write) {
    // Of a run of appends, the one that fills the array is enough.
    const event::Write& write = plot.write.event;
    const bool fills = write.place == Place::slot(plot.shape.arraySize) && write.previous.isNil();
    return fills ? std::vector{QuestionKind::WhichPart} : std::vector<QuestionKind>{};
  }
  std::vector<QuestionKind> kinds;
  if (!plot.insertion || !plot.position) return kinds;
  if (plot.collision) kinds.push_back(QuestionKind::WhoMoves);
  if (couldBeIndex && plot.shape.arraySize > 0) kinds.push_back(QuestionKind::WhichPart);
  if (plot.position.event.modulus > 1) kinds.push_back(QuestionKind::WhichNode);
  return kinds;
}

// The # of t[#t + 1] or of table.insert, on a list without holes, would be asked at every turn.
bool isRoutineLength(const EventReader& events, const Plot& plot, const TableState& table) {
  if (!plot.border || bordersOf(table, mostPlacesAsked)->size() > 1) return false;
  if (!events.trace().site(plot.operation.site).function.empty()) return true;
  const std::optional<Step> next = events.nextShown(StepFilter{}, plot.last);
  return next && events.at(*next).operation.key ==
                     Value{Kind::Integer, convert<std::uint64_t>(plot.border.event.length) + 1};
}

std::optional<Plot> plotAt(Replay& replay, Step first) {
  if (first == Step{} || first > replay.trace().lastStep()) return std::nullopt;
  const EventReader& events = replay.events();
  const OperationSpan operation = events.at(first).operation;
  const bool askable =
      operation.kind == OperationKind::Set || operation.kind == OperationKind::Length;
  if (operation.first != first || !askable || replay.trace().table(operation.table).library) {
    return std::nullopt;
  }
  replay.seek(first.previous());
  const std::shared_ptr<const TableState> table = replay.table(operation.table);
  if (!table || table->places() > mostPlacesAsked) return std::nullopt;

  Plot plot{operation, events.endOfOperation(first), table->shape()};
  // On 5.1 a key takes a node even when __newindex then gets the value, which is nothing to ask.
  if (std::holds_alternative<event::Follow>(events.at(plot.last).event)) return std::nullopt;
  bool moving = false;
  for (Step step = first; step <= plot.last; step = step.next()) {
    const Event& event = events.at(step).event;
    moving = std::holds_alternative<event::Resize>(event) ||
             (moving && !std::holds_alternative<event::Release>(event));
    if (moving) continue;
    const auto sightAll = [&](auto&... each) { (sight(each, step, event), ...); };
    sightAll(plot.position, plot.collision, plot.relocation, plot.census, plot.decision,
             plot.insertion, plot.write, plot.border);
  }
  plot.kinds = kindsFor(plot);
  if (plot.kinds.empty() || isRoutineLength(events, plot, *table)) return std::nullopt;
  return plot;
}

class Examiner {
 public:
  Examiner(Replay& replay, const Plot& plot, const Text& text)
      : replay_(replay), plot_(plot), text_(text), words_(replay.trace(), text) {
    const OperationSpan& operation = plot.operation;
    question_.table = operation.table;
    question_.site = operation.site;
    question_.shown = plot.operation.first.previous();
    question_.last = plot.last;
    question_.statement = statementOf(replay.events(), operation);
    words_.know(
        {{"table", tableName(replay.trace(), operation.table)}, {"key", words_.of(operation.key)}});
  }

  Question ask(QuestionKind kind) {
    // In the order of QuestionKind.
    constexpr std::array askers{&Examiner::askPart, &Examiner::askNode, &Examiner::askMover,
                                &Examiner::askSizes, &Examiner::askLength};
    question_.kind = kind;
    (this->*askers.at(ordinal(kind)))();
    if (!question_.choices.empty()) question_.answer = question_.choices[question_.rightChoice];
    return question_;
  }

 private:
  void askPart() {
    const Part part = plot_.insertion ? Part::Hash : Part::Array;
    words_.know({{"slots", words_.slots(plot_.decision ? plot_.decision.event.arraySize
                                                       : plot_.shape.arraySize)}});
    pose("questions.part", "questions.part.hint");
    question_.choices = {words_("questions.part.array"), words_("questions.part.hash")};
    question_.rightChoice = ordinal(part);
    if (plot_.decision) {
      words_.append(question_.why, "questions.part.rehash");
      quote(plot_.decision.step);
    }
    words_.append(question_.why,
                  part == Part::Array ? "questions.part.within" : "questions.part.outside");
  }

  void askNode() {
    const event::MainPosition& position = plot_.position.event;
    const NodeIndex node = plot_.insertion.event.node;
    words_.know({{"hash", position.hash}, {"modulus", position.modulus}});
    pose("questions.node", "questions.node.hint");
    if (position.key.is(Kind::Integer) && position.key.asInteger() >= 0 &&
        words_.rules().hasIntegers()) {
      const bool lowBits = words_.rules().numberHash == NumberHash::IntegerLowBits;
      words_.append(question_.prompt,
                    lowBits ? "questions.node.low_bits" : "questions.node.odd_modulus");
    } else {
      words_.append(question_.prompt, "questions.node.hash");
    }
    question_.rightNumbers = {node.value};
    question_.rightPlace = Place::at(node);
    question_.answer = words_.place(Place::at(node));
    quote(plot_.position.step);
    if (plot_.collision) quote(plot_.collision.step);
    quote(plot_.insertion.step);
  }

  void askMover() {
    const event::Collision& collision = plot_.collision.event;
    words_.know({{"node", collision.node}, {"occupant", words_.of(collision.occupant)}});
    pose("questions.mover", "questions.mover.hint");
    question_.choices = {words_.of(collision.key), words_.of(collision.occupant)};
    question_.rightChoice = collision.evictsGuest() ? 1 : 0;
    question_.contested = Place::at(collision.node);
    quote(plot_.relocation ? plot_.relocation.step : plot_.collision.step);
  }

  void askSizes() {
    const event::Decide& decision = plot_.decision.event;
    pose("questions.sizes", "questions.sizes.hint");
    question_.rightNumbers = {decision.arraySize, decision.nodeCount};
    question_.answer = words_.sizes(decision.arraySize, decision.nodeCount);
    if (plot_.census) quote(plot_.census.step);
    quote(plot_.decision.step);
  }

  void askLength() {
    const std::int64_t length = plot_.border.event.length;
    pose("questions.length", "questions.length.hint");
    question_.rightNumbers = {length};
    if (length > 0 && length <= plot_.shape.arraySize) {
      question_.rightPlace = Place::slot(convert<std::uint32_t>(length));
    }
    question_.answer = std::to_string(length);
    const std::string aside = quote(plot_.border.step);
    if (!aside.empty()) words_.appendSentence(question_.why, aside);
  }

  void pose(std::string_view prompt, std::string_view hint) {
    question_.prompt = words_(prompt);
    question_.inputHint = words_(hint);
  }

  // Adds a step's narration to the why, and returns its aside.
  std::string quote(Step step) {
    replay_.seek(step);
    const Narration told = narrate(replay_.moment(), replay_.events(), text_, Detail::WordsOnly);
    words_.appendSentence(question_.why, told.body);
    return told.aside;
  }

  Replay& replay_;
  const Plot& plot_;
  const Text& text_;
  Words words_;
  Question question_;
};

}  // namespace

std::optional<Question> askAboutTables(Replay& replay, Step step, const Text& text) {
  const std::optional<Plot> plot = plotAt(replay, step);
  if (!plot) return std::nullopt;
  return Examiner{replay, *plot, text}.ask(plot->kinds.front());
}

std::vector<Question> tableWorksheet(Replay& replay, Step last, std::size_t count,
                                     const Text& text) {
  std::map<QuestionKind, std::vector<Step>> offers;
  for (Step step{1}; step <= last; step = step.next()) {
    if (const std::optional<Plot> plot = plotAt(replay, step)) {
      for (const QuestionKind kind : plot->kinds) offers[kind].push_back(step);
    }
  }
  std::size_t rounds = 0;
  for (auto& [kind, steps] : offers) {
    steps = spreadOut(steps);
    rounds = std::max(rounds, steps.size());
  }

  // One question an operation, because a second would give the first away. WhoMoves goes before
  // the commoner kinds that share its operations.
  std::map<Step, QuestionKind> chosen;
  for (std::size_t round = 0; round < rounds; ++round) {
    for (auto offer = offers.rbegin(); offer != offers.rend() && chosen.size() < count; ++offer) {
      if (round < offer->second.size()) chosen.emplace(offer->second[round], offer->first);
    }
  }
  std::vector<Question> questions;
  for (const auto& [step, kind] : chosen) {
    const std::optional<Plot> plot = plotAt(replay, step);
    questions.push_back(Examiner{replay, *plot, text}.ask(kind));
  }
  return questions;
}

}  // namespace moonscope
