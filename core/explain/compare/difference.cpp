// Saying what differs in one row of a comparison, and which rule is behind it.
#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "core/explain/compare/comparison.h"
#include "core/explain/compare/holdings.h"
#include "core/explain/compare/summary.h"
#include "core/explain/narration/narration.h"
#include "core/model/hash.h"
#include "core/text/literal.h"
#include "core/text/words.h"

namespace moonscope {
namespace {

// The key of the sentence that states one version's rule.
using RuleOf = std::function<std::string_view(const Rules&)>;

std::string_view lengthRule(const Rules& rules) {
  constexpr auto bySearch =
      std::to_array<std::string_view>({"comparison.rule.length_end", "comparison.rule.length_limit",
                                       "comparison.rule.length_hint"});
  return bySearch.at(ordinal(rules.lengthSearch));
}

std::string_view numberRule(const Rules& rules, Value key) {
  constexpr auto byHash =
      std::to_array<std::string_view>({"comparison.rule.halves", "comparison.rule.halves_plus_one",
                                       "comparison.rule.low_bits", "comparison.rule.odd_modulus"});
  if (rules.hasIntegers() && key.is(Kind::Float)) return "comparison.rule.mantissa";
  return byHash.at(ordinal(rules.numberHash));
}

std::string_view stringRule(const Rules& rules, std::size_t length) {
  if (!rules.seedsStrings) return "comparison.rule.unseeded";
  return stringHashStride(rules, length) > 1 ? "comparison.rule.sampled" : "comparison.rule.seeded";
}

// Where a key was sent last during an operation.
struct Aim {
  Step step;
  Value key;
  NodeIndex home;
};

}  // namespace

enum class Aspect : std::uint8_t { Any, Result };

class Differ {
 public:
  Differ(const Comparison& comparison, const Comparison::Row& row, const Text& text)
      : comparison_(comparison),
        row_(row),
        text_(text),
        scripts_(scriptsOf(comparison.sides_)),
        words_(comparison.trace(0), text) {
    for (std::size_t side = 0; side < row.size(); ++side) {
      difference_.steps.push_back(row[side].last);
      fingerprints_.emplace_back(comparison.trace(side));
      replays_.emplace_back(comparison.traces_[side]);
      if (row[side].first == Step{}) continue;
      const EventReader& events = comparison.sides_[side];
      if (summaries_.empty()) {
        operation_ = events.at(row[side].first).operation;
        words_.know({{"line", Words{events.trace(), text}.line(operation_.site)},
                     {"statement", statementOf(events, operation_)},
                     {"table", tableName(events.trace(), operation_.table)}});
      }
      const Step before = row[side].first.previous();
      summaries_.push_back(*summaryAfter(events, fingerprints_[side], before, scripts_));
      replays_[side].seek(before);
      holdings_.push_back(holdingsFor(replays_[side], fingerprints_[side], operationOn(side)));
    }
  }

  Difference explain(Aspect aspect) {
    if (summaries_.size() < row_.size() || !agree(&OperationSummary::request)) {
      explainDivergence();
    } else {
      if (aspect == Aspect::Result ||
          (agree(&OperationSummary::sizes) && agree(&OperationSummary::places))) {
        explainResult();
      } else if (!agree(&OperationSummary::sizes)) {
        explainSizes();
      } else {
        explainPlaces();
      }
      // A rule is to blame only if it was applied to the same keys.
      if (!agree(&Holdings::live)) explainKeys();
    }
    for (std::size_t side = 0; side < row_.size(); ++side) describe(side);
    if (scripts_ != Scripts::Same) difference_.why.clear();
    return difference_;
  }

 private:
  bool agree(std::uint64_t OperationSummary::*part) const { return allAgree(summaries_, part); }
  bool agree(std::uint64_t Holdings::*part) const { return allAgree(holdings_, part); }
  template <class Part>
  bool agree(Part RunInfo::*part) const {
    return allAgree(comparison_.traces_,
                    [&](const SharedTrace& trace) { return trace->info.*part; });
  }

  OperationSpan operationOn(std::size_t side) const {
    return comparison_.sides_[side].at(row_[side].first).operation;
  }
  Rules rulesOn(std::size_t side) const { return rulesFor(comparison_.trace(side).info.version); }

  void explainDivergence() {
    difference_.title = words_("comparison.title.operation");
    if (!agree(&RunInfo::release)) difference_.why = words_("comparison.why.operation");
  }

  void explainKeys() {
    difference_.why.clear();
    if (!agree(&Holdings::withCollected)) {
      difference_.why = words_("comparison.why.keys");
      return;
    }
    const std::uint32_t most = std::ranges::max(holdings_, {}, &Holdings::collected).collected;
    std::vector<std::string> names;
    bool heldByValue = false;
    for (std::size_t side = 0; side < row_.size(); ++side) {
      if (holdings_[side].collected == most) {
        names.push_back(comparison_.name(side));
      } else if (!rulesOn(side).hasEphemerons) {
        heldByValue = hasKeyHeldByItsValue(replays_[side], operationOn(side).table);
      }
    }
    words_.know({{"names", words_.list(names)}});
    difference_.why =
        words_(names.size() < row_.size() ? "comparison.why.collected" : "comparison.why.keys");
    if (!heldByValue) return;
    stateRules(&Rules::hasEphemerons, "comparison.rule.ephemerons",
               "comparison.rule.no_ephemerons");
  }

  void explainResult() {
    difference_.title = words_("comparison.title.result");
    if (anyEndsWith<event::RejectKey>()) {
      explainRejection();
    } else if (operation_.kind == OperationKind::Length && anyEndsWith<event::Follow>()) {
      stateRules(&Rules::tablesHaveLen, "comparison.rule.len_called",
                 "comparison.rule.len_ignored");
    } else if (operation_.kind == OperationKind::Length) {
      difference_.title = words_("comparison.title.length");
      stateRules(lengthRule);
      words_.append(difference_.why, "comparison.why.length");
    } else if (operation_.kind != OperationKind::Next) {
      difference_.why = words_("comparison.why.value");
    } else if (agree(&Holdings::live)) {
      difference_.title = words_("comparison.title.order");
      difference_.why = words_("comparison.why.order");
    }
  }

  template <class E>
  bool anyEndsWith() const {
    for (std::size_t side = 0; side < row_.size(); ++side) {
      const Event& last = comparison_.sides_[side].at(row_[side].last).event;
      if (std::holds_alternative<E>(last)) return true;
    }
    return false;
  }

  bool keyIsDeadSomewhere() const { return std::ranges::any_of(holdings_, &Holdings::keyIsDead); }

  // A dead key matches by address, and only long strings can be equal at two addresses.
  void explainRejection() {
    constexpr std::size_t longestShared = 40;
    const Value key = operation_.key;
    const bool isLong =
        key.is(Kind::String) && comparison_.trace(0).strings[key.asString()].size() > longestShared;
    if (!isLong || !keyIsDeadSomewhere()) return;
    stateRules(&Rules::internsAllStrings, "comparison.rule.all_shared",
               "comparison.rule.long_copied");
  }

  void explainSizes() {
    difference_.title = words_("comparison.title.sizes");
    if (operation_.kind == OperationKind::Create &&
        comparison_.trace(0).site(operation_.site).function.empty())
      stateRules(&Rules::roundsConstructorCounts, "comparison.rule.rounded",
                 "comparison.rule.exact");
    if (operation_.kind != OperationKind::Set) return;
    std::vector<event::Decide> decisions;
    for (std::size_t side = 0; side < row_.size(); ++side) {
      for (Step step = row_[side].first; step <= row_[side].last; step = step.next()) {
        const auto* decision = std::get_if<event::Decide>(&comparison_.sides_[side].at(step).event);
        if (decision == nullptr) continue;
        decisions.push_back(*decision);
        difference_.steps[side] = step;
        break;
      }
    }
    if (decisions.size() < row_.size()) {
      difference_.title = words_("comparison.title.rehash");
      return explainStore();
    }
    if (allAgree(decisions, &event::Decide::arraySize))
      return stateRules(&Rules::addsSpareNodes, "comparison.rule.spare", "comparison.rule.tight");
    stateRules([](const Rules& rules) {
      return rules.arrayFill == ArrayFill::OverHalf ? "comparison.rule.over_half"
                                                    : "comparison.rule.third";
    });
  }

  // Why a store takes a node on some sides only.
  void explainStore() {
    if (anyEndsWith<event::Follow>()) {
      stateRules(&Rules::insertsBeforeNewIndex, "comparison.rule.node_first",
                 "comparison.rule.newindex_first");
    } else if (anyEndsWith<event::Miss>()) {
      stateRules(&Rules::insertsNilValues, "comparison.rule.nil_inserts",
                 "comparison.rule.nil_ignored");
    } else if (keyIsDeadSomewhere() && anyEndsWith<event::Write>()) {
      difference_.why = words_("comparison.why.dead_key");
    }
  }

  // In an order that all sides share: objects, which look alike, go by the order of their ids.
  std::vector<Aim> aimsOf(std::size_t side) {
    const EventReader& events = comparison_.sides_[side];
    std::map<std::pair<std::uint64_t, std::uint64_t>, Aim> aims;
    for (Step step = row_[side].first; step <= row_[side].last; step = step.next()) {
      const Event& event = events.at(step).event;
      Aim aim;
      if (const auto* position = std::get_if<event::MainPosition>(&event)) {
        aim = {step, position->key, position->node};
      } else if (const auto* move = std::get_if<event::Move>(&event)) {
        aim = {step, move->key, move->to.node()};
      }
      if (aim.home) aims[{fingerprints_[side](aim.key), aim.key.bits()}] = aim;
    }
    std::vector<Aim> ordered;
    ordered.reserve(aims.size());
    for (const auto& entry : aims) ordered.push_back(entry.second);
    return ordered;
  }

  // The first key that has different main positions, as each side aimed it.
  std::vector<Aim> disputedAims() {
    std::vector<std::vector<Aim>> all;
    for (std::size_t side = 0; side < row_.size(); ++side) all.push_back(aimsOf(side));
    std::vector<Aim> first;
    if (!allAgree(all, [](const std::vector<Aim>& aims) { return aims.size(); })) return first;
    for (std::size_t index = 0; index < all[0].size(); ++index) {
      std::vector<Aim> aims;
      aims.reserve(all.size());
      for (const std::vector<Aim>& side : all) aims.push_back(side[index]);
      const bool earlier = first.empty() || aims[0].step < first[0].step;
      if (earlier && !allAgree(aims, &Aim::home)) first = aims;
    }
    return first;
  }

  void explainPlaces() {
    const auto placesNothing = [](const OperationSummary& summary) { return summary.places == 0; };
    difference_.title = words_("comparison.title.places");
    if (std::ranges::any_of(summaries_, placesNothing)) return explainStore();
    const std::vector<Aim> aims = disputedAims();
    if (aims.empty()) {
      if (summaries_[0].sizes == 0) return;
      stateRules(&Rules::reinsertsBackwards, "comparison.rule.backwards",
                 "comparison.rule.forwards");
      return;
    }
    for (std::size_t side = 0; side < aims.size(); ++side)
      difference_.steps[side] = aims[side].step;
    const Value key = aims[0].key;
    words_.know({{"key", words_.of(key)}});
    difference_.title = words_("comparison.title.position");
    if (key.is(Kind::String)) {
      const std::size_t length = comparison_.trace(0).strings[key.asString()].size();
      stateRules([&](const Rules& rules) { return stringRule(rules, length); });
      if (difference_.why.empty() && !agree(&RunInfo::seed))
        difference_.why = words_("comparison.why.seeds");
    } else if (key.is(Kind::Integer) || key.is(Kind::Float)) {
      stateRules([&](const Rules& rules) { return numberRule(rules, key); });
    } else if (!key.is(Kind::Boolean)) {
      difference_.why = words_(agree(&RunInfo::release) ? "comparison.why.address_moved"
                                                        : "comparison.why.addresses");
    }
  }

  // One sentence for each group of versions that share a rule, and none if they all do.
  void stateRules(const RuleOf& ruleOf) {
    std::map<std::string_view, std::vector<std::string>> groups;
    std::vector<std::string_view> order;
    for (const SharedTrace& trace : comparison_.traces_) {
      const std::string_view rule = ruleOf(rulesFor(trace->info.version));
      if (!groups.contains(rule)) order.push_back(rule);
      groups[rule].emplace_back(versionName(trace->info.version));
    }
    if (order.size() == 1) return;
    for (const std::string_view rule : order) {
      words_.appendSentence(difference_.why,
                            words_(rule, {{"versions", words_.list(groups[rule])}}));
    }
  }

  void stateRules(bool Rules::*rule, std::string_view ifSo, std::string_view ifNot) {
    stateRules([&](const Rules& rules) { return rules.*rule ? ifSo : ifNot; });
  }

  void describe(std::size_t side) {
    if (row_[side].first == Step{}) {
      difference_.sides.push_back(words_("comparison.side.idle"));
      return;
    }
    Replay& replay = replays_[side];
    replay.seek(difference_.steps[side]);
    const Narration told = narrate(replay.moment(), replay.events(), text_, Detail::WordsOnly);
    std::string sentences = words_("comparison.side", {{"title", told.title}, {"body", told.body}});
    if (told.mechanism == Mechanism::Length && !told.aside.empty()) {
      words_.appendSentence(sentences, told.aside);
    }
    const auto twin = std::ranges::find(difference_.sides, sentences);
    if (twin != difference_.sides.end()) {
      sentences = words_("comparison.side.same",
                         {{"name", comparison_.name(twin - difference_.sides.begin())}});
    }
    difference_.sides.push_back(sentences);
  }

  const Comparison& comparison_;
  const Comparison::Row& row_;
  const Text& text_;
  Scripts scripts_;
  Words words_;
  OperationSpan operation_;  // of the first side that has one
  std::vector<Fingerprints> fingerprints_;
  std::vector<Replay> replays_;
  std::vector<OperationSummary> summaries_;  // like holdings_, of the sides that have an operation
  std::vector<Holdings> holdings_;
  Difference difference_;
};

std::optional<Difference> Comparison::firstDifference(const Text& text) const {
  if (!firstDifference_) return std::nullopt;
  return Differ{*this, *firstDifference_, text}.explain(Aspect::Any);
}

std::optional<Difference> Comparison::firstVisibleDifference(const Text& text) const {
  if (!firstVisible_) return std::nullopt;
  return Differ{*this, *firstVisible_, text}.explain(Aspect::Result);
}

}  // namespace moonscope
