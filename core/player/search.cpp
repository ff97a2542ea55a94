#include "core/player/search.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/base/parse_number.h"
#include "core/base/stopping.h"
#include "core/model/hash.h"
#include "core/text/literal.h"
#include "core/text/table_called.h"
#include "core/text/typed.h"

namespace moonscope {
namespace {

// The keys that some text can mean.
struct WantedKey {
  explicit WantedKey(std::string_view text) : typed(text), characters(unquoted(text)) {
    if (characters.size() != typed.size()) return;
    if (const auto integer = parseNumber<std::int64_t>(typed)) {
      plain = Value::integer(*integer);
    } else if (const auto real = parseNumber<double>(typed)) {
      const std::optional<std::int64_t> exact = exactInteger(*real);
      plain = exact ? Value::integer(*exact) : Value::real(*real);
    } else if (typed == "true" || typed == "false") {
      plain = Value::boolean(typed == "true");
    }
  }

  std::string_view typed;
  std::string_view characters;
  Value plain;  // a number or a boolean, or else nil
};

class Searcher {
 public:
  Searcher(const Trace& trace, const World& world, std::size_t most, std::stop_token stop)
      : trace_(trace), world_(world), most_(most), stop_(std::move(stop)) {}

  void findKeys(TableId id, const WantedKey& wanted) {
    const TableState* table = world_.find(id);
    if (table == nullptr || wanted.typed.empty()) return;
    if (wanted.plain.is(Kind::Integer) && wanted.plain.bits() - 1 < table->array.size()) {
      add(exact_, id, Place::slot(convert<std::uint32_t>(wanted.plain.bits())));
    }
    for (std::uint32_t index = 0; index < table->nodes.size() && !isDone(); ++index) {
      const NodeState& node = table->nodes[index];
      const Place place = Place::at(NodeIndex{index});
      if (node.key.isNil() || node.dead) continue;
      if (node.key.is(Kind::String)) {
        consider(trace_.strings[node.key.asString()], wanted.characters, id, place);
      } else if (node.key.kind() > Kind::String) {
        consider(literal(trace_, node.key), wanted.characters, id, place);
      } else if (node.key == wanted.plain) {
        add(exact_, id, place);
      }
    }
  }

  void findKeysElsewhere(TableId shown, const WantedKey& wanted) {
    forEachTable([&](TableId id) {
      if (id != shown) findKeys(id, wanted);
    });
  }

  void findTables(std::string_view typed) {
    forEachTable([&](TableId id) { consider(tableName(trace_, id), typed, id, std::nullopt); });
  }

  void addTable(TableId id) {
    if (world_.find(id) != nullptr) add(exact_, id, std::nullopt);
  }

  std::vector<Match> matches() {
    for (const Match& match : partial_) add(exact_, match.table, match.place);
    return exact_;
  }

 private:
  bool isDone() const { return exact_.size() >= most_ || isStopped(stop_); }

  void forEachTable(const auto& visit) const {
    for (const std::vector<TableId>* tables : {&trace_.scriptTables, &trace_.libraryTables}) {
      for (const TableId id : *tables) {
        if (isDone()) return;
        if (world_.find(id) != nullptr) visit(id);
      }
    }
  }

  void consider(std::string_view name, std::string_view typed, TableId id,
                std::optional<Place> place) {
    if (name == typed) {
      add(exact_, id, place);
    } else if (partial_.size() < most_ && name.find(typed) != std::string_view::npos) {
      add(partial_, id, place);
    }
  }

  void add(std::vector<Match>& matches, TableId id, std::optional<Place> place) const {
    if (matches.size() >= most_) return;
    Match match{id, place, tableName(trace_, id)};
    if (place) {
      const TableState* table = world_.find(id);
      const std::string entry = indexing(trace_, id, table->keyAt(*place));
      match.label = fmt::format("{} = {}", entry, literalIn(trace_, entry, table->valueAt(*place)));
    }
    if (std::ranges::find(matches, match) == matches.end()) matches.push_back(match);
  }

  const Trace& trace_;
  const World& world_;
  std::size_t most_;
  std::stop_token stop_;
  std::vector<Match> exact_;
  std::vector<Match> partial_;
};

}  // namespace

SearchScope::SearchScope(const Replay& replay, TableId shownTable)
    : trace(replay.events().sharedTrace()),
      world(replay.world()),
      step(replay.step()),
      shown(shownTable) {}

std::vector<Match> search(const SearchScope& scope, std::string_view typed, std::size_t most,
                          const std::stop_token& stop) {
  typed = trimmed(typed);
  if (typed.empty()) return {};
  const auto called = [&](std::string_view name) {
    return tableCalled(*scope.trace, name, scope.step, stop).value_or(TableId{});
  };
  Searcher searcher{*scope.trace, scope.world, most, stop};
  searcher.addTable(called(typed));

  WantedKey anywhere{typed};
  const bool bracketed = typed.ends_with(']');
  const std::size_t split = bracketed ? typed.rfind('[') : typed.rfind('.');
  if (split != std::string_view::npos) {
    const std::string_view key =
        typed.substr(split + 1, typed.size() - split - (bracketed ? 2 : 1));
    const std::string_view owner = trimmed(typed.substr(0, split));
    if (!owner.empty()) {
      searcher.findKeys(called(owner), WantedKey{trimmed(key)});
    } else if (bracketed) {
      anywhere = WantedKey{trimmed(key)};
    }
  }
  searcher.findKeys(scope.shown, anywhere);
  searcher.findTables(typed);
  searcher.findKeysElsewhere(scope.shown, anywhere);
  return searcher.matches();
}

}  // namespace moonscope
