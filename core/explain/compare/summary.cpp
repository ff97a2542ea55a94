#include "core/explain/compare/summary.h"

#include "core/model/hash.h"

namespace moonscope {
namespace {

std::uint64_t blend(std::uint64_t one, std::uint64_t other) {
  constexpr std::uint64_t largeOdd = 0x9E3779B97F4A7C15;
  const std::uint64_t product = ((one + 1) * largeOdd ^ other) * largeOdd;
  return product ^ (product >> 32U);
}

void absorb(Fingerprints& fingerprint, OperationSummary& summary, const Event& event) {
  const auto land = [&](Value key, NodeIndex node) { return blend(fingerprint(key), node.value); };
  const auto allocate = [&](const TableShape& shape) {
    summary.sizes = blend(shape.arraySize, shape.nodeCount);
  };
  std::visit(
      Overloaded{
          [&](const event::Create& create) { allocate(create.shape); },
          [&](const event::Resize& resize) { allocate(resize.shape); },
          [&](const event::Insert& insert) { summary.places += land(insert.key, insert.node); },
          [&](const event::Relocate& move) {
            summary.places += land(move.key, move.to) - land(move.key, move.from);
          },
          [&](const event::Move& move) {
            if (move.landed) summary.places += land(move.key, move.to.node());
          },
          [&](const event::Read& read) { summary.result = fingerprint(read.value); },
          [&](const event::Visit& visit) { summary.result = fingerprint(visit.key); },
          [&](const event::Border& border) { summary.result = blend(0, border.length); },
          [&](const event::RejectKey& reject) { summary.result = blend(1, ordinal(reject.fault)); },
          [](const auto& /*other*/) {}},
      event);
}

}  // namespace

std::uint64_t Fingerprints::operator()(Value value) {
  constexpr std::size_t longestReadAgain = 256;
  if (value.is(Kind::Float)) {
    if (const auto integer = exactInteger(value.asFloat())) value = Value::integer(*integer);
  }
  if (value.isNil()) return 0;
  if (!value.is(Kind::String)) {
    return blend(ordinal(value.kind()), value.kind() < Kind::String ? value.bits() : 0);
  }
  const std::string_view bytes = strings_[value.asString()];
  const std::hash<std::string_view> hash;
  if (bytes.size() <= longestReadAgain) return hash(bytes);
  const auto [known, isNew] = ofLongStrings_.try_emplace(value.asString().value);
  if (isNew) known->second = hash(bytes);
  return known->second;
}

std::optional<OperationSummary> summaryAfter(const EventReader& events, Fingerprints& fingerprint,
                                             Step step, Scripts scripts) {
  const std::optional<Step> first = events.nextShown(StepFilter{}, step);
  if (!first) return std::nullopt;
  const Trace& trace = events.trace();
  const OperationSpan operation = events.at(*first).operation;
  OperationSummary summary{*first, *first, operation.kind};
  // Two traversals in different orders still keep step.
  const Value key = operation.kind == OperationKind::Next ? Value{} : operation.key;
  summary.request = blend(blend(ordinal(operation.kind), fingerprint(key)),
                          scripts == Scripts::Same ? trace.site(operation.site).line : 0);
  for (Step at = *first; at <= trace.lastStep(); at = at.next()) {
    const Record record = events.at(at);
    if (record.operation.first != operation.first) break;
    absorb(fingerprint, summary, record.event);
    summary.last = at;
  }
  return summary;
}

Scripts scriptsOf(const std::vector<EventReader>& sides) {
  const auto textOf = [](const EventReader& side) -> auto& { return side.trace().script().text; };
  return allAgree(sides, textOf) ? Scripts::Same : Scripts::Different;
}

}  // namespace moonscope
