#include "app/homework/askers.h"

#include <algorithm>

#include "core/explain/objects/reach.h"
#include "core/explain/quiz/on_paper.h"
#include "core/text/literal.h"
#include "core/text/words.h"

namespace moonscope::homework {
namespace {

class Setter {
 public:
  Setter(Problem& problem, Replay& replay, const Text& text)
      : problem_(problem),
        stretch_(problem.stretch),
        replay_(replay),
        words_(replay.trace(), text) {}

  Result<> ask() {
    if (problem_.ask == Ask::Freed) return askFreed();
    before_ = tableAt(stretch_.shown);
    after_ = tableAt(stretch_.last);
    if (!before_ || !after_) return unfit("homework.unfit.no_table");
    if (before_->places() > mostPlacesPictured)
      return Failure{words_("homework.unfit.large", {{"most", mostPlacesPictured}})};
    problem_.nodeCount = before_->nodes.size();
    words_.know({{"table", tableName(replay_.trace(), stretch_.table)}});
    if (problem_.ask == Ask::Sizes) return askSizes();
    if (problem_.ask == Ask::Length) return askLength();
    if (before_->rehashes != after_->rehashes) return unfit("homework.unfit.rehash");
    if (problem_.nodeCount < 2) return unfit("homework.unfit.no_nodes");
    problem_.facts =
        hashFacts(replay_, stretch_.table, stretch_.shown, stretch_.last, words_.text());
    if (problem_.ask == Ask::Homes) return askHomes();
    if (problem_.ask == Ask::Order) return askOrder();
    return problem_.ask == Ask::Node ? askNode() : askPlaces();
  }

 private:
  Failure unfit(std::string_view key) const { return {words_(key)}; }

  std::shared_ptr<const TableState> tableAt(Step step) {
    replay_.seek(step);
    return stretch_.table ? replay_.table(stretch_.table) : nullptr;
  }

  template <class E>
  std::vector<E> eventsOf() const {
    std::vector<E> found;
    for (Step step = stretch_.shown.next(); step <= stretch_.last; step = step.next()) {
      const Record record = replay_.events().at(step);
      const E* event = std::get_if<E>(&record.event);
      if (event != nullptr && record.operation.table == stretch_.table) found.push_back(*event);
    }
    return found;
  }

  // Numbers first and by size, and then the others by their text.
  std::vector<Value> listed(std::vector<Value> keys) {
    std::ranges::sort(keys, {}, [&](Value key) {
      const bool isInteger = key.is(Kind::Integer);
      return std::tuple{!isInteger, isInteger ? key.asInteger() : 0, words_.of(key)};
    });
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    for (const Value key : keys) problem_.items.push_back(words_.of(key));
    return keys;
  }

  static std::int64_t nodeOf(Value key, const TableState& table) {
    for (std::uint32_t node = 0; node < table.nodes.size(); ++node) {
      if (table.nodes[node].key == key && table.nodes[node].isLive()) return node;
    }
    return nowhere;
  }

  Result<> askNode() {
    const std::vector<event::Insert> inserts = eventsOf<event::Insert>();
    if (inserts.empty()) return unfit("homework.unfit.no_insert");
    words_.know({{"key", words_.of(inserts.back().key)}});
    problem_.prompt = words_("questions.node");
    problem_.answer = {inserts.back().node.value};
    return {};
  }

  Result<> askHomes() {
    const std::vector<event::MainPosition> positions = eventsOf<event::MainPosition>();
    if (positions.empty()) return unfit("homework.unfit.no_hash");
    std::vector<Value> keys(positions.size());
    std::ranges::transform(positions, keys.begin(), &event::MainPosition::key);
    for (const Value key : listed(keys)) {
      problem_.start.push_back(nowhere);
      problem_.answer.push_back(
          std::ranges::find(positions, key, &event::MainPosition::key)->node.value);
    }
    problem_.prompt = words_("homework.ask.main_positions");
    return {};
  }

  Result<> askPlaces() {
    if (eventsOf<event::Insert>().empty()) return unfit("homework.unfit.no_insert");
    std::vector<Value> keys;
    for (std::uint32_t node = 0; node < after_->nodes.size(); ++node) {
      if (after_->nodes[node].isLive()) keys.push_back(after_->nodes[node].key);
    }
    for (const Value key : listed(keys)) {
      problem_.start.push_back(nodeOf(key, *before_));
      problem_.answer.push_back(nodeOf(key, *after_));
    }
    problem_.prompt = words_("homework.ask.places");
    return {};
  }

  Result<> askSizes() {
    if (before_->rehashes == after_->rehashes) return unfit("homework.unfit.no_rehash");
    problem_.answer = {after_->array.size(), after_->nodes.size()};
    problem_.prompt = words_("homework.ask.sizes");
    return {};
  }

  Result<> askLength() {
    const std::vector<event::Border> borders = eventsOf<event::Border>();
    if (borders.empty()) return unfit("homework.unfit.no_length");
    problem_.answer = {borders.back().length};
    problem_.prompt = words_("questions.length");
    return {};
  }

  Result<> askOrder() {
    const std::vector<event::Visit> visits = eventsOf<event::Visit>();
    std::vector<Value> keys(visits.size());
    std::ranges::transform(visits, keys.begin(), &event::Visit::key);
    const std::vector<Value> items = listed(keys);
    if (items.size() < 2 || items.size() != keys.size())
      return unfit("homework.unfit.no_traversal");
    for (const Value key : keys)
      problem_.answer.push_back(std::ranges::find(items, key) - items.begin());
    problem_.prompt = words_("homework.ask.order");
    return {};
  }

  // What the allocator freed must be what the references say, or no student could tell.
  Result<> askFreed() {
    const Trace& trace = replay_.trace();
    replay_.seek(stretch_.shown);
    std::map<std::string, TableId> tables;
    {
      const ObjectGraph graph{trace, replay_.world()};
      if (!graph.hasRoots()) return unfit("homework.unfit.no_table");
      for (const TableId table : trace.scriptTables) {
        if (!graph.has(Value::table(table))) continue;
        if (graph.reach().fateOf(Value::table(table)) != Fate::Reachable)
          return unfit("homework.unfit.lost_before");
        tables.emplace(graph.nameOf(Value::table(table)), table);
      }
    }
    if (tables.empty()) return unfit("homework.unfit.no_table");
    if (tables.size() > mostTablesPictured)
      return Failure{words_("homework.unfit.many_tables", {{"most", mostTablesPictured}})};
    replay_.seek(stretch_.last);
    const ObjectGraph graph{trace, replay_.world()};
    for (const auto& [name, table] : tables) {
      if (trace.table(table).isFreedBy(stretch_.last)) {
        problem_.answer.push_back(std::ssize(problem_.items));
      } else if (graph.reach().fateOf(Value::table(table)) != Fate::Reachable) {
        return unfit("homework.unfit.not_collected");
      }
      problem_.items.push_back(name);
    }
    if (problem_.answer.empty()) problem_.answer = {nowhere};
    problem_.prompt = words_("homework.ask.freed");
    return {};
  }

  Problem& problem_;
  const Stretch& stretch_;
  Replay& replay_;
  Words words_;
  std::shared_ptr<const TableState> before_;
  std::shared_ptr<const TableState> after_;
};

}  // namespace

Result<> askAbout(Problem& problem, Replay& replay, const Text& text) {
  return Setter{problem, replay, text}.ask();
}

}  // namespace moonscope::homework
