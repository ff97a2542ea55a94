#include "core/explain/profile/findings.h"

#include <algorithm>
#include <array>
#include <functional>
#include <set>

#include "core/base/stopping.h"
#include "core/model/hash.h"
#include "core/text/literal.h"
#include "core/text/words.h"
#include "core/trace/replay.h"

namespace moonscope {
namespace {

constexpr std::size_t mostOfOneKind = 3;
constexpr std::uint32_t oftenEnough = 16;
constexpr std::uint32_t rehashesOfLargestRecord = 6;  // that reaches 32 fields
constexpr std::uint32_t longChain = 16;
constexpr std::uint64_t fewestBytesStranded = 4096;

// A finding before it is put into words.
struct Suspect {
  SiteId creator;
  std::uint64_t count = 0;
  Step step;
};

std::vector<Suspect> frequent(std::vector<Suspect> suspects) {
  std::erase_if(suspects, [](const Suspect& suspect) { return suspect.count < oftenEnough; });
  return suspects;
}

// What kind of key fills a chain, which need not be the kind that was looked for.
enum class Crowd : std::uint8_t { Integers, Floats, SampledStrings, Others };

Crowd crowdAt(const Trace& trace, const TableState& table, NodeIndex head) {
  const Rules rules = rulesFor(trace.info.version);
  const auto crowdOf = [&](Value key) {
    if (key.is(Kind::Integer) && rules.hasIntegers()) return Crowd::Integers;
    if (key.is(Kind::Integer) || key.is(Kind::Float)) return Crowd::Floats;
    const bool sampled =
        key.is(Kind::String) && stringHashStride(rules, trace.strings[key.asString()].size()) > 1;
    return sampled ? Crowd::SampledStrings : Crowd::Others;
  };
  std::array<std::uint32_t, 4> keys{};
  std::uint32_t left = table.nodes.size();
  for (NodeIndex node = head; node.value < table.nodes.size() && left > 0; --left) {
    ++keys.at(ordinal(crowdOf(table[node].key)));
    node = table[node].next;
  }
  return convert<Crowd>(std::ranges::max_element(keys) - keys.begin());
}

// From the three entries under `prefix`.
void putIntoWords(Finding& finding, const Words& words, const std::string& prefix) {
  finding.title = words(prefix + "title");
  finding.evidence = words(prefix + "evidence");
  finding.remedy = words(prefix + "remedy");
}

class FindingSearch {
 public:
  FindingSearch(const SharedTrace& trace, const std::vector<SiteTables>& tablesBySite,
                const Text& text, const std::stop_token& stop)
      : trace_(*trace), tablesBySite_(tablesBySite), text_(text), stop_(stop), replay_(trace) {}

  std::vector<Finding> findAll() {
    report(FindingKind::NilStores, frequent(suspects(Symptom::NilRehash, nullptr)),
           &FindingSearch::describeNilStores);
    report(FindingKind::Churn, suspects(Symptom::IdleRehash, &FindingSearch::churns),
           &FindingSearch::describeChurn);
    report(FindingKind::LongChain, longChains(), &FindingSearch::describeChain);
    report(FindingKind::GrownRecords, suspects(Symptom::FieldRehash, &FindingSearch::growsRecords),
           &FindingSearch::describeRecords);
    report(FindingKind::ListInHash, suspects(Symptom::ListKeyInHash, &FindingSearch::hashesList),
           &FindingSearch::describeList);
    report(FindingKind::EmptiedTable, emptiedTables(), &FindingSearch::describeEmptied);
    report(FindingKind::LengthWithHoles, suspects(Symptom::LengthWithHoles, nullptr),
           &FindingSearch::describeHoles);
    return findings_;
  }

 private:
  using Test = bool (FindingSearch::*)(const Suspect&) const;
  using Describer = void (FindingSearch::*)(Finding&, Words&);

  OperationSpan operationAt(Step step) const { return replay_.events().at(step).operation; }
  const Costs& costsOf(const Suspect& suspect) const {
    return tablesBySite_[suspect.creator.value].costs;
  }

  std::vector<Suspect> suspects(Symptom symptom, Test test) const {
    std::vector<Suspect> found;
    for (std::uint32_t site = 0; site < trace_.siteNotes.size(); ++site) {
      const Tally& tally = trace_.siteNotes[site].symptoms[ordinal(symptom)];
      const Suspect suspect{SiteId{site}, tally.count, tally.latest};
      if (tally.count > 0 && (test == nullptr || (this->*test)(suspect))) found.push_back(suspect);
    }
    return found;
  }

  // Stores of nil use up free nodes too, so the deletions must be there to blame.
  bool churns(const Suspect& suspect) const {
    const SiteNotes& notes = trace_.siteNotes[suspect.creator.value];
    return suspect.count >= oftenEnough && suspect.count >= costsOf(suspect).tablesMade &&
           suspect.count <= notes.symptoms[ordinal(Symptom::Deletion)].count;
  }

  // A list beside named fields puts a few items in spare nodes before each rehash; that is cheap.
  bool hashesList(const Suspect& suspect) const {
    return suspect.count >= oftenEnough && suspect.count >= 4ULL * costsOf(suspect).rehashes;
  }

  bool growsRecords(const Suspect& suspect) const {
    const OperationSpan store = operationAt(suspect.step);
    const std::uint64_t made = costsOf(suspect).tablesMade;
    if (suspect.count > rehashesOfLargestRecord * made ||
        trace_.table(store.table).costs.rehashes > rehashesOfLargestRecord) {
      return false;
    }
    // A dictionary is asked for a key before it is given one.
    const OperationSpan before = operationAt(
        replay_.events().previousShown(StepFilter{}, store.first).value_or(store.first));
    if (before.kind == OperationKind::Get && before.table == store.table &&
        before.key == store.key) {
      return false;
    }
    const bool dominates = trace_.siteCosts[store.site.value].rehashes >= rehashesOfLargestRecord &&
                           2 * suspect.count > trace_.totals.rehashes;
    return suspect.count >= oftenEnough || dominates;
  }

  std::vector<Suspect> longChains() const {
    std::vector<Suspect> found;
    for (std::uint32_t site = 0; site < trace_.siteNotes.size(); ++site) {
      const std::uint32_t walk = trace_.siteCosts[site].longestWalk;
      if (walk < longChain) continue;
      const Step step = trace_.siteNotes[site].longestWalk;
      const TableInfo& table = trace_.table(operationAt(step).table);
      if (!table.library) found.push_back({table.site, walk, step});
    }
    return found;
  }

  std::vector<Suspect> emptiedTables() const {
    std::vector<Suspect> found;
    for (std::uint32_t site = 0; site < tablesBySite_.size(); ++site) {
      const SiteTables& made = tablesBySite_[site];
      if (made.bytesStranded < fewestBytesStranded) continue;
      found.push_back({SiteId{site}, made.bytesStranded, lastChangeTo(made.emptiest)});
    }
    return found;
  }

  Step lastChangeTo(TableId id) const {
    const TableState& table = *trace_.checkpoints.back().world.find(id);
    Step last = trace_.table(id).created;
    for (std::uint32_t slot = 0; slot < table.array.size(); ++slot) {
      last = std::max(last, table.array[slot].written);
    }
    for (std::uint32_t node = 0; node < table.nodes.size(); ++node) {
      last = std::max(last, table.nodes[node].written);
    }
    return last;
  }

  void report(FindingKind kind, std::vector<Suspect> found, Describer describe) {
    std::ranges::stable_sort(found, std::greater{}, &Suspect::count);
    std::set<SiteId> reported;
    for (const Suspect& suspect : found) {
      if (reported.size() == mostOfOneKind || isStopped(stop_)) break;
      if (!reported.insert(suspect.creator).second) continue;
      const OperationSpan operation = operationAt(suspect.step);
      // These two are put right where the table is made.
      const bool atCreator = kind == FindingKind::GrownRecords || kind == FindingKind::EmptiedTable;
      const Site& site = trace_.site(atCreator ? suspect.creator : operation.site);
      Finding finding{kind, site.source, site.line, operation.table, suspect.step, suspect.count};
      Words words{trace_, text_};
      words.know({{"table", tableName(trace_, operation.table)},
                  {"count", grouped(suspect.count)},
                  {"times", words.count("words.times", suspect.count)},
                  {"made", words.count("words.tables", costsOf(suspect).tablesMade)},
                  {"creator", words.line(suspect.creator)},
                  {"line", words.line(operation.site)}});
      (this->*describe)(finding, words);
      findings_.push_back(finding);
    }
  }

  std::shared_ptr<const TableState> stateAt(const Finding& finding) {
    replay_.seek(finding.step);
    return replay_.table(finding.table);
  }

  void describeRecords(Finding& finding, Words& words) {
    constexpr std::size_t fieldsQuoted = 3;
    const auto table = stateAt(finding);
    std::vector<std::pair<Step, Value>> fields{{finding.step, operationAt(finding.step).key}};
    for (std::uint32_t index = 0; index < table->nodes.size(); ++index) {
      const NodeState& node = table->nodes[index];
      if (node.key.is(Kind::String)) fields.emplace_back(node.written, node.key);
    }
    std::ranges::stable_sort(fields, {}, &std::pair<Step, Value>::first);
    std::string example;
    for (std::size_t index = 0; index < std::min(fields.size(), fieldsQuoted); ++index) {
      const std::string field = subscript(trace_, fields[index].second);
      example += (field.starts_with('.') ? field.substr(1) : field) + " = nil, ";
    }
    words.know({{"example", "{" + example + "…}"}});
    putIntoWords(finding, words, "profile.records.");
    if (releaseOf(words.version()).traits.hasTableCreate)
      words.append(finding.remedy, "profile.records.create");
  }

  void describeNilStores(Finding& finding, Words& words) {
    words.know({{"statement", statementOf(replay_.events(), operationAt(finding.step))}});
    putIntoWords(finding, words, "profile.nil.");
  }

  void describeChurn(Finding& finding, Words& words) {
    const auto decision = std::get<event::Decide>(replay_.events().at(finding.step).event);
    words.know({{"keys", words.keys(decision.hashKeys)},
                {"nodes", words.nodes(decision.nodeCount)},
                {"capacity", decision.nodeCount}});
    putIntoWords(finding, words, "profile.churn.");
    words.append(finding.remedy, words.rules().addsSpareNodes ? "profile.churn.has_spare"
                                                              : "profile.churn.no_spare");
  }

  NodeIndex chainWalkedAt(Step step) const {
    for (Step at = operationAt(step).first; at < step; at = at.next()) {
      const Event& event = replay_.events().at(at).event;
      if (const auto* position = std::get_if<event::MainPosition>(&event)) return position->node;
    }
    return {};
  }

  void describeChain(Finding& finding, Words& words) {
    const Value key = operationAt(finding.step).key;
    words.know({{"key", words.of(key)}});
    finding.title = words("profile.chain.title");
    finding.evidence = words("profile.chain.evidence");
    const Crowd crowd = crowdAt(trace_, *stateAt(finding), chainWalkedAt(finding.step));
    if (crowd == Crowd::Integers) {
      const bool lowBits = words.rules().numberHash == NumberHash::IntegerLowBits;
      words.append(finding.evidence, lowBits ? "profile.chain.low_bits" : "profile.chain.modulo");
      finding.remedy = words("profile.chain.integers");
    } else if (crowd == Crowd::Floats) {
      finding.remedy = words("profile.chain.floats");
    } else if (crowd == Crowd::SampledStrings) {
      words.append(finding.evidence, "profile.chain.sampled");
      finding.remedy = words("profile.chain.strings");
    } else {
      finding.remedy = words("profile.chain.others");
    }
  }

  void describeEmptied(Finding& finding, Words& words) {
    const TableState& table = *trace_.checkpoints.back().world.find(finding.table);
    words.know({{"keys", words.keys(table.liveKeys())},
                {"sizes", words.sizes(table.array.size(), table.nodes.size())}});
    putIntoWords(finding, words, "profile.emptied.");
    const bool stuck = !words.rules().alwaysCountsArray && table.array.size() > table.nodes.size();
    words.append(finding.remedy, stuck ? "profile.emptied.array_stays" : "profile.emptied.rehash");
  }

  void describeList(Finding& finding, Words& words) {
    words.know({{"key", words.of(operationAt(finding.step).key)}});
    putIntoWords(finding, words, "profile.list.");
    words.append(finding.remedy, releaseOf(words.version()).traits.hasTableCreate
                                     ? "profile.list.create"
                                     : "profile.list.prefill");
  }

  void describeHoles(Finding& finding, Words& words) {
    const auto border = std::get<event::Border>(replay_.events().at(finding.step).event);
    words.know({{"length", border.length}, {"filled", words.slots(stateAt(finding)->liveSlots)}});
    putIntoWords(finding, words, "profile.holes.");
    words.append(finding.remedy, releaseOf(words.version()).traits.hasTablePack
                                     ? "profile.holes.pack"
                                     : "profile.holes.select");
  }

  const Trace& trace_;
  const std::vector<SiteTables>& tablesBySite_;
  const Text& text_;
  const std::stop_token& stop_;
  Replay replay_;
  std::vector<Finding> findings_;
};

}  // namespace

std::vector<Finding> findingsOf(const SharedTrace& trace,
                                const std::vector<SiteTables>& tablesBySite, const Text& text,
                                const std::stop_token& stop) {
  return FindingSearch{trace, tablesBySite, text, stop}.findAll();
}

}  // namespace moonscope
