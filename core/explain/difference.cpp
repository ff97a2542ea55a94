// Saying what differs in one row of a comparison, and which rule is behind it.
#include <algorithm>
#include <functional>
#include <map>

#include "core/explain/comparison.h"
#include "core/explain/digest.h"
#include "core/explain/literal.h"
#include "core/explain/narration.h"
#include "core/explain/words.h"
#include "core/model/hash.h"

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

class Differ {
 public:
  Differ(const Comparison& comparison, const Comparison::Row& row, const Text& text)
      : comparison_(comparison),
        row_(row),
        text_(text),
        oneScript_(areOneScript(comparison.sides_)),
        words_(comparison.trace(0), text) {
    for (std::size_t side = 0; side < row.size(); ++side) {
      difference_.steps.push_back(row[side].last);
      if (row[side].first == Step{}) continue;
      const EventReader& events = comparison.sides_[side];
      if (digests_.empty()) {
        operation_ = events.at(row[side].first).operation;
        words_.know({{"line", Words{events.trace(), text}.line(operation_.site)},
                     {"statement", statementOf(events.trace(), operation_)},
                     {"table", tableName(events.trace(), operation_.table)}});
      }
      digests_.push_back(*digestAfter(events, row[side].first.previous(), oneScript_));
    }
  }

  Difference explain(bool resultOnly) {
    if (digests_.size() < row_.size() || !agree(&Digest::request)) {
      explainDivergence();
    } else if (resultOnly || (agree(&Digest::sizes) && agree(&Digest::places))) {
      explainResult();
    } else if (!agree(&Digest::sizes)) {
      explainSizes();
    } else {
      explainPlaces();
    }
    for (std::size_t side = 0; side < row_.size(); ++side) describe(side);
    if (!oneScript_) difference_.why.clear();
    return difference_;
  }

 private:
  bool agree(std::uint64_t Digest::*part) const {
    return std::all_of(digests_.begin(), digests_.end(),
                       [&](const Digest& digest) { return digest.*part == digests_[0].*part; });
  }

  void explainDivergence() {
    difference_.title = words_("comparison.title.operation");
    difference_.why = words_("comparison.why.operation");
  }

  void explainResult() {
    if (operation_.kind == OperationKind::Length) {
      difference_.title = words_("comparison.title.length");
      stateRules(lengthRule);
      words_.append(difference_.why, "comparison.why.length");
    } else if (operation_.kind == OperationKind::Next && !anyEndsWith<event::RejectKey>()) {
      difference_.title = words_("comparison.title.order");
      difference_.why = words_("comparison.why.order");
    } else {
      difference_.title = words_("comparison.title.result");
      if (anyEndsWith<event::RejectKey>()) {
        stateRules(rejectionRule());
      } else {
        difference_.why = words_("comparison.why.value");
      }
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

  // Only long strings are shared in some versions and not in others.
  RuleOf rejectionRule() const {
    constexpr std::size_t longestShared = 40;
    const Value key = operation_.key;
    const bool isLong =
        key.is(Kind::String) && comparison_.trace(0).strings[key.asString()].size() > longestShared;
    return [isLong](const Rules& rules) {
      return isLong && rules.seedsStrings ? "comparison.rule.long_copied"
                                          : "comparison.rule.all_shared";
    };
  }

  void explainSizes() {
    difference_.title = words_("comparison.title.sizes");
    if (operation_.kind != OperationKind::Set) {
      difference_.why = words_("comparison.why.constructor");
      return;
    }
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
      stateRules(storeRule());
      return;
    }
    const bool sameArray = std::all_of(decisions.begin(), decisions.end(), [&](const auto& each) {
      return each.arraySize == decisions[0].arraySize;
    });
    stateRules([&](const Rules& rules) {
      if (sameArray)
        return rules.addsSpareNodes ? "comparison.rule.spare" : "comparison.rule.tight";
      return rules.arrayFill == ArrayFill::OverHalf ? "comparison.rule.over_half"
                                                    : "comparison.rule.third";
    });
  }

  // Why a store takes a node on some sides only.
  RuleOf storeRule() const {
    if (operation_.value.isNil()) {
      return [](const Rules& rules) {
        return rules.insertsNilValues ? "comparison.rule.nil_inserts"
                                      : "comparison.rule.nil_ignored";
      };
    }
    return [diverted = anyEndsWith<event::Follow>()](const Rules& rules) {
      return diverted && rules.insertsBeforeNewIndex ? "comparison.rule.node_first"
                                                     : "comparison.rule.newindex_first";
    };
  }

  std::map<std::uint64_t, Aim> aimsOf(std::size_t side) const {
    const EventReader& events = comparison_.sides_[side];
    std::map<std::uint64_t, Aim> aims;
    for (Step step = row_[side].first; step <= row_[side].last; step = step.next()) {
      const Event& event = events.at(step).event;
      Aim aim;
      if (const auto* position = std::get_if<event::MainPosition>(&event)) {
        aim = {step, position->key, position->node};
      } else if (const auto* move = std::get_if<event::Move>(&event)) {
        aim = {step, move->key, move->to.node()};
      }
      if (aim.home) aims[fingerprint(events.trace(), aim.key)] = aim;
    }
    return aims;
  }

  // The first key that has different main positions, as each side aimed it.
  std::vector<Aim> disputedAims() const {
    std::vector<std::map<std::uint64_t, Aim>> all;
    for (std::size_t side = 0; side < row_.size(); ++side) all.push_back(aimsOf(side));
    std::vector<Aim> first;
    for (const auto& entry : all[0]) {
      std::vector<Aim> aims;
      bool disputed = false;
      for (const auto& side : all) {
        const auto own = side.find(entry.first);
        if (own == side.end()) break;
        aims.push_back(own->second);
        disputed = disputed || own->second.home != entry.second.home;
      }
      const bool earlier = first.empty() || entry.second.step < first[0].step;
      if (disputed && earlier && aims.size() == all.size()) first = aims;
    }
    return first;
  }

  void explainPlaces() {
    const auto placesNothing = [](const Digest& digest) { return digest.places == 0; };
    difference_.title = words_("comparison.title.places");
    if (std::any_of(digests_.begin(), digests_.end(), placesNothing)) {
      stateRules(storeRule());
      return;
    }
    const std::vector<Aim> aims = disputedAims();
    if (aims.empty()) {
      const bool resized = digests_[0].sizes != 0;
      stateRules([&](const Rules& rules) {
        return resized && rules.reinsertsBackwards ? "comparison.rule.backwards"
                                                   : "comparison.rule.forwards";
      });
      return;
    }
    for (std::size_t side = 0; side < aims.size(); ++side)
      difference_.steps[side] = aims[side].step;
    const Value key = aims[0].key;
    words_.know({{"key", words_.of(key)}});
    difference_.title = words_("comparison.title.position");
    if (key.is(Kind::String)) {
      const std::size_t length = comparison_.trace(0).strings[key.asString()].size();
      stateRules([&](const Rules& rules) { return stringRule(rules, length); },
                 "comparison.why.seeds");
    } else if (key.is(Kind::Integer) || key.is(Kind::Float)) {
      stateRules([&](const Rules& rules) { return numberRule(rules, key); });
    } else {
      difference_.why = words_("comparison.why.addresses");
    }
  }

  // One sentence for each group of versions that share a rule.
  void stateRules(const RuleOf& ruleOf, std::string_view otherwise = "comparison.why.earlier") {
    std::map<std::string_view, std::vector<std::string>> groups;
    std::vector<std::string_view> order;
    for (std::size_t side = 0; side < row_.size(); ++side) {
      const LuaVersion version = comparison_.trace(side).info.version;
      const std::string_view rule = ruleOf(rulesFor(version));
      if (!groups.contains(rule)) order.push_back(rule);
      groups[rule].emplace_back(versionName(version));
    }
    if (order.size() == 1) {
      difference_.why = words_(otherwise);
      return;
    }
    for (const std::string_view rule : order) {
      words_.appendSentence(difference_.why,
                            words_(rule, {{"versions", words_.list(groups[rule])}}));
    }
  }

  void describe(std::size_t side) {
    if (row_[side].first == Step{}) {
      difference_.sides.push_back(words_("comparison.side.idle"));
      return;
    }
    Replay replay{comparison_.traces_[side]};
    replay.seek(difference_.steps[side]);
    const Narration told = narrate(replay.moment(), replay.events(), text_, Detail::WordsOnly);
    std::string sentences = words_("comparison.side", {{"title", told.title}, {"body", told.body}});
    if (told.mechanism == Mechanism::Length && !told.aside.empty()) {
      words_.appendSentence(sentences, told.aside);
    }
    const auto twin = std::find(difference_.sides.begin(), difference_.sides.end(), sentences);
    if (twin != difference_.sides.end()) {
      sentences = words_("comparison.side.same",
                         {{"name", comparison_.name(twin - difference_.sides.begin())}});
    }
    difference_.sides.push_back(sentences);
  }

  const Comparison& comparison_;
  const Comparison::Row& row_;
  const Text& text_;
  bool oneScript_;
  Words words_;
  Operation operation_;  // of the first side that has one
  std::vector<Digest> digests_;
  Difference difference_;
};

std::optional<Difference> Comparison::firstDifference(const Text& text) const {
  if (!firstDifference_) return std::nullopt;
  return Differ{*this, *firstDifference_, text}.explain(false);
}

std::optional<Difference> Comparison::firstVisibleDifference(const Text& text) const {
  if (!firstVisible_) return std::nullopt;
  return Differ{*this, *firstVisible_, text}.explain(true);
}

}  // namespace moonscope
