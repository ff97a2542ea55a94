#include "core/explain/search.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "core/explain/literal.h"
#include "core/explain/typed.h"
#include "core/model/hash.h"

namespace moonscope {
namespace {

template <class Number>
std::optional<Number> wholeNumber(std::string_view typed) {
  Number number{};
  const auto [end, fault] = std::from_chars(typed.begin(), typed.end(), number);
  return fault == std::errc{} && end == typed.end() ? std::optional{number} : std::nullopt;
}

// The keys that some text can mean.
struct WantedKey {
  explicit WantedKey(std::string_view typed) : characters(unquoted(typed)) {
    if (characters.size() != typed.size()) return;
    if (const auto integer = wholeNumber<std::int64_t>(typed)) {
      plain = Value::integer(*integer);
    } else if (const auto real = wholeNumber<double>(typed)) {
      const std::optional<std::int64_t> exact = exactInteger(*real);
      plain = exact ? Value::integer(*exact) : Value::real(*real);
    } else if (typed == "true" || typed == "false") {
      plain = Value::boolean(typed == "true");
    }
  }

  std::string_view characters;
  Value plain;  // a number or a boolean, or else nil
};

class Searcher {
 public:
  Searcher(const Replay& replay, std::size_t most)
      : replay_(replay), trace_(replay.trace()), most_(most) {}

  void findKeys(TableId id, std::string_view typed) {
    const std::shared_ptr<const TableState> table = replay_.table(id);
    if (!table || typed.empty()) return;
    const WantedKey wanted{typed};
    if (wanted.plain.is(Kind::Integer) && wanted.plain.bits() - 1 < table->array.size()) {
      add(exact_, id, Place::slot(convert<std::uint32_t>(wanted.plain.bits())));
    }
    for (std::uint32_t index = 0; index < table->nodes.size(); ++index) {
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

  void findTables(std::string_view typed) {
    for (const std::vector<TableId>* tables : {&trace_.scriptTables, &trace_.libraryTables}) {
      for (const TableId id : *tables) {
        const TableInfo& info = trace_.table(id);
        if (info.created > replay_.step()) break;
        if (info.freed != Step{} && info.freed <= replay_.step()) continue;
        consider(tableName(trace_, id), typed, id, std::nullopt);
      }
    }
  }

  // By its number, by any variable that held it, or by a path such as config.paths.
  TableId tableCalled(std::string_view typed) const {
    constexpr std::string_view numbered = "table#";
    if (typed.starts_with(numbered)) {
      if (const auto number = wholeNumber<std::uint32_t>(typed.substr(numbered.size()))) {
        return TableId{*number};
      }
    }
    if (const auto held = trace_.findTable(typed, replay_.step())) return *held;
    Searcher byName{replay_, 1};
    byName.findTables(typed);
    return byName.exact_.empty() ? TableId{} : byName.exact_.front().table;
  }

  void addTable(TableId id) {
    if (replay_.table(id)) add(exact_, id, std::nullopt);
  }

  std::vector<Match> matches() {
    for (const Match& match : partial_) add(exact_, match.table, match.place);
    return exact_;
  }

 private:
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
      const std::shared_ptr<const TableState> table = replay_.table(id);
      match.label = fmt::format("{} = {}", indexing(trace_, id, table->keyAt(*place)),
                                literal(trace_, table->valueAt(*place)));
    }
    if (std::find(matches.begin(), matches.end(), match) == matches.end()) matches.push_back(match);
  }

  const Replay& replay_;
  const Trace& trace_;
  std::size_t most_;
  std::vector<Match> exact_;
  std::vector<Match> partial_;
};

}  // namespace

std::vector<Match> search(const Replay& replay, TableId shown, std::string_view typed,
                          std::size_t most) {
  typed = trimmed(typed);
  if (typed.empty()) return {};
  Searcher searcher{replay, most};
  searcher.addTable(searcher.tableCalled(typed));

  const bool bracketed = typed.ends_with(']');
  const std::size_t split = bracketed ? typed.rfind('[') : typed.rfind('.');
  if (split != std::string_view::npos) {
    const std::string_view key =
        typed.substr(split + 1, typed.size() - split - (bracketed ? 2 : 1));
    const std::string_view owner = trimmed(typed.substr(0, split));
    if (!owner.empty() || bracketed) {
      searcher.findKeys(owner.empty() ? shown : searcher.tableCalled(owner), trimmed(key));
    }
  }
  searcher.findKeys(shown, typed);
  searcher.findTables(typed);
  return searcher.matches();
}

}  // namespace moonscope
