#include "app/scene/objects/rows.h"

#include "app/scene/kit/sprite.h"
#include "core/text/literal.h"

namespace moonscope::scene::objects {
namespace {

constexpr std::size_t longestValue = 14;
constexpr std::size_t longestName = 40;
// A long table is read only this far, in search of entries that are worth an arrow.
constexpr std::size_t entriesRead = 24;
constexpr std::uint32_t globalsRead = 1024;
constexpr std::size_t cellsRead = 256;
constexpr std::size_t mostFrames = 4;
constexpr std::size_t mostLinksCounted = 20'000;

std::string nameText(const Trace& trace, Value name) {
  if (!name.is(Kind::String)) return {};
  return displayable(trace.strings[name.asString()].substr(0, longestName));
}

std::string keyText(const Trace& trace, Value key) {
  std::string words = subscript(trace, key);
  return words.starts_with('.') ? words.substr(1) : words;
}

bool isFrame(const ObjectLink& link) { return link.role == LinkRole::Frame; }

// By index, and then as the keys came into the run, so that a rehash moves no row.
bool comesBefore(const Reference& a, const Reference& b) {
  const auto order = [](Value key) {
    return std::tuple{!key.is(Kind::Integer), key.kind(), key.asInteger()};
  };
  return order(a.name) < order(b.name);
}

}  // namespace

bool standsFor(const Row& row, const ObjectLink& link) {
  const bool namesLink = row.kind != RowKind::Fold && row.kind != RowKind::Note;
  return namesLink && link == row.reference;
}

Row wordsRow(RowKind kind, std::string words) {
  return {.id = ordinal(spriteId(kind == RowKind::Fold ? "fold" : words)),
          .kind = kind,
          .label = std::move(words)};
}

RowWriter::RowWriter(const ObjectGraph& graph, const Deed& deed, const Brief& brief,
                     const Text& text)
    : graph_(graph), trace_(graph.trace()), deed_(deed), brief_(brief), text_(text) {
  if (!graph.hasRoots()) return;
  const std::span<const ObjectLink> cells = graph.linksOf(graph.mainThread());
  const auto script = std::ranges::find_if(cells, [](const ObjectLink& link) {
    return isFrame(link) && link.target.is(Kind::LuaFunction);
  });
  if (script == cells.end()) return;
  chunk_ = script->target;
  firstCall_ = convert<std::size_t>(std::find_if(script + 1, cells.end(), isFrame) - cells.begin());
}

bool RowWriter::isBackground(Value object) const {
  return object == chunk_ || graph_.isLibrary(object);
}

// A function whose upvalues are only the script's own variables adds nothing to who holds what.
bool RowWriter::isFolded(Value object) const {
  if (!brief_.foldsFunctions || !isNodeKind(object.kind())) return false;
  const std::span<const ObjectLink> links = graph_.linksOf(object);
  if (object.is(Kind::Upvalue)) {
    return !links.empty() && links[0].role == LinkRole::Open &&
           links[0].target == graph_.mainThread() && links[0].name.bits() < firstCall_;
  }
  const auto addsNothing = [&](const ObjectLink& link) {
    return !graph_.has(link.target) || graph_.isLibrary(link.target) ||
           (link.target.is(Kind::Upvalue) && isFolded(link.target));
  };
  return object.isFunction() && std::ranges::all_of(links, addsNothing);
}

bool RowWriter::getsCard(Value value) const {
  if (!isNodeKind(value.kind()) || !graph_.has(value)) return false;
  return (!isBackground(value) && !isFolded(value)) || value == brief_.wanted ||
         std::ranges::count(brief_.hops, value, &Hop::holder) > 0;
}

bool RowWriter::isPinned(Value holder, const ObjectLink& link) const {
  return (holder == deed_.subject && link == deed_.link) ||
         std::ranges::any_of(brief_.hops, [&](const Hop& hop) {
           return hop.holder == holder && link == hop.reference;
         });
}

Row RowWriter::rowFor(RowKind kind, std::string label, const Reference& reference) const {
  Row row{ordinal(spriteId("row", reference.role, reference.name.kind(), reference.name.bits())),
          kind, std::move(label), reference};
  if (!getsCard(reference.target)) {
    row.text = literal(trace_, reference.target, longestValue);
    // A C function is often named after this very field.
    const bool repeatsLabel = reference.target.is(Kind::CFunction) &&
                              row.text.substr(row.text.find_last_of(".:") + 1) == row.label;
    if (repeatsLabel || (isFolded(reference.target) && reference.target.is(Kind::LuaFunction)))
      row.text = "function";
    return row;
  }
  row.pointee = reference.target;
  if (reference.strength == Strength::Weak) row.remark = text_["graph.weak"];
  if (reference.strength == Strength::WhileKeyLives) row.remark = text_["graph.by_key"];
  return row;
}

RowWriter::Item RowWriter::itemFor(Value holder, Row row) const {
  const Need need = isPinned(holder, row.reference) ? Need::Kept
                    : row.pointee.isNil()           ? Need::Plain
                                                    : Need::Arrow;
  return {{std::move(row)}, need};
}

// An entry whose key is an object takes two rows, as each may have an arrow.
RowWriter::Item RowWriter::entryItem(Value table, const Reference& entry) const {
  const Value key = entry.name;
  const bool cleared = deed_.event == nullptr && table == deed_.subject && key == deed_.link.name;
  std::string label = keyText(trace_, key);
  if (cleared) {
    Row row = rowFor(RowKind::Cleared, std::move(label), entry);
    row.text = text_["graph.cleared"];
    return {{std::move(row)}, Need::Kept};
  }
  if (!getsCard(key) || entry.target.isNil())
    return itemFor(table, rowFor(RowKind::Named, std::move(label), entry));
  const Weakness weakness = graph_.weaknessOf(table);
  const bool weak = hasWeakKeys(weakness);
  Item item =
      itemFor(table, rowFor(RowKind::Named, std::move(label),
                            {{LinkRole::Key, key, key}, weak ? Strength::Weak : Strength::Strong}));
  item.rows.front().remark = text_[weak ? "graph.weak_key" : "graph.key"];
  Item value = itemFor(table, rowFor(RowKind::Role, text_["graph.value"], entry));
  item.rows.push_back(std::move(value.rows.front()));
  item.need = std::max(item.need, value.need);
  return item;
}

std::size_t RowWriter::skippedOf(Value object) const {
  return brief_.outlook.unfolding.object == object ? brief_.outlook.unfolding.first : 0;
}

std::vector<Reference> RowWriter::entriesOf(Value table, std::size_t skipped,
                                            std::size_t most) const {
  std::vector<Reference> entries;
  std::size_t seen = 0;
  graph_.forEachReference(table, [&](const Reference& reference) {
    if (reference.role == LinkRole::Entry && seen++ >= skipped) entries.push_back(reference);
    return entries.size() < most;
  });
  return entries;
}

// The fold stands where the first item is missing. An unfolded card takes its items in order, so
// that its pages leave none out.
void RowWriter::addFolded(ObjectCard& card, std::vector<Item> items, std::size_t unlisted,
                          std::size_t most) const {
  const bool paged = brief_.outlook.unfolding.object == card.object;
  std::size_t rows = 0;
  for (const Item& item : items) rows += item.rows.size();
  for (const Need need : {Need::Plain, Need::Arrow}) {
    for (auto item = items.rbegin(); item != items.rend(); ++item) {
      if (rows + (unlisted > 0 ? 1 : 0) <= most) break;
      const bool stays = paged ? item + 1 == items.rend() : item->need != need;
      if (item->rows.empty() || stays) continue;
      rows -= std::exchange(item->rows, {}).size();
      ++unlisted;
    }
  }
  const auto gap = std::ranges::find_if(items, [](const Item& item) { return item.rows.empty(); });
  const auto listed = convert<std::size_t>(gap - items.begin());
  if (unlisted > 0) {
    const std::size_t skipped = skippedOf(card.object);
    if (unlisted > skipped) card.nextPage = convert<std::uint32_t>(skipped + listed);
    items.insert(gap, {{wordsRow(RowKind::Fold, text_.counted("graph.more", unlisted))}});
  }
  for (Item& item : items) std::ranges::move(item.rows, std::back_inserter(card.rows));
}

// Of the table's `count` entries, these and the pinned ones.
void RowWriter::addEntries(ObjectCard& card, std::vector<Reference> entries, std::size_t count,
                           std::size_t most) const {
  const auto include = [&](const Reference& entry) {
    if (std::ranges::count(entries, entry.name, &Reference::name) > 0) return;
    entries.push_back(entry);
    if (entry.target.isNil()) ++count;
  };
  const Weakness weakness = graph_.weaknessOf(card.object);
  const bool weak = hasWeakValues(weakness);
  const Strength strength = weak ? Strength::Weak : Strength::Strong;
  for (const Hop& hop : brief_.hops) {
    if (hop.holder == card.object && hop.reference.role == LinkRole::Entry) include(hop.reference);
  }
  if (deed_.subject == card.object && deed_.link.role == LinkRole::Entry &&
      !deed_.link.name.isNil())
    include({deed_.link, strength});
  // A list shows its end, which is where it grows.
  const TableState& state = *graph_.world().find(card.object.asTable());
  const bool paged = brief_.outlook.unfolding.object == card.object;
  Value last;
  if (!paged && state.liveSlots > 0 && state.liveSlots <= state.array.size() &&
      !state.array[state.liveSlots - 1].value.isNil()) {
    last = Value::integer(state.liveSlots);
    include({{LinkRole::Entry, last, state.array[state.liveSlots - 1].value}, strength});
  }
  if (!paged || count <= most) std::sort(entries.begin(), entries.end(), comesBefore);
  std::vector<Item> items;
  items.reserve(entries.size());
  for (const Reference& entry : entries) {
    items.push_back(entryItem(card.object, entry));
    if (entry.name == last && state.liveNodes == 0) items.back().need = Need::Kept;
  }
  addFolded(card, std::move(items), count - std::min(count, entries.size()), most);
}

void RowWriter::fillTable(ObjectCard& card, std::size_t most) const {
  const TableState& state = *graph_.world().find(card.object.asTable());
  const std::size_t read = std::max(entriesRead, most + 1);
  const bool background = isBackground(card.object) && card.object != brief_.wanted;
  addEntries(
      card,
      background ? std::vector<Reference>{} : entriesOf(card.object, skippedOf(card.object), read),
      state.liveKeys(), most - (state.metatable ? 1 : 0));
  if (!state.metatable) return;
  card.rows.push_back(rowFor(RowKind::Role, text_["graph.metatable"],
                             {{LinkRole::Metatable, {}, Value::table(state.metatable)}}));
}

std::optional<ObjectCard> RowWriter::globalsCard(std::size_t most) const {
  const TableState* state = graph_.world().find(graph_.globals());
  if (state == nullptr) return std::nullopt;
  ObjectCard card{.object = Value::table(graph_.globals()), .isRoot = true};
  const Step adopted = trace_.table(graph_.globals()).created;
  std::vector<Reference> entries;
  std::size_t count = state->liveKeys();
  std::size_t seen = 0;
  for (std::uint32_t position = 0; position < std::min(state->places(), globalsRead); ++position) {
    const Place place = state->placeAt(position);
    const Value value = state->valueAt(place);
    if (value.isNil()) continue;
    if (!place.inArray() && state->nodes[place.index].written <= adopted) {
      --count;
    } else if (seen++ >= skippedOf(card.object) && entries.size() <= most + entriesRead) {
      entries.push_back({{LinkRole::Entry, state->keyAt(place), value}});
    }
  }
  card.rows.push_back(wordsRow(RowKind::Heading, text_["graph.globals"]));
  addEntries(card, std::move(entries), count, most - 1);
  if (card.rows.size() == 1) return std::nullopt;
  return card;
}

void RowWriter::addVarargs(Value thread, std::size_t frame, std::vector<Item>& items) const {
  const std::span<const ObjectLink> links = graph_.linksOf(thread);
  for (std::size_t cell = frame - std::min(frame, cellsRead);
       cell < std::min(links.size(), frame + cellsRead); ++cell) {
    const ObjectLink& link = links[cell];
    if (link.role != LinkRole::Vararg || link.name.bits() != frame || !getsCard(link.target))
      continue;
    Row row = rowFor(RowKind::Named, "...", {link});
    row.id += cell;
    items.push_back(itemFor(thread, std::move(row)));
  }
}

// A cell without a name of the script's shows only if no variable near it holds its object.
// Nothing at all for a library function that holds none.
std::vector<RowWriter::Item> RowWriter::frameItems(Value thread, std::size_t frame) const {
  const std::span<const ObjectLink> links = graph_.linksOf(thread);
  const ObjectLink& call = links[frame];
  std::string name = nameText(trace_, call.name);
  if (name.empty()) name = graph_.shortNameOf(call.target);
  Row heading = rowFor(RowKind::Heading,
                       call.target == chunk_ ? text_["graph.main_chunk"]
                                             : text_("graph.call", fmt::arg("name", name)),
                       {call});
  heading.id += frame;
  heading.text.clear();
  // Which closure runs matters only if it has upvalues.
  const auto isShown = [&](const ObjectLink& link) { return getsCard(link.target); };
  if (std::ranges::none_of(graph_.linksOf(call.target), isShown) && !isPinned(thread, call))
    heading.pointee = {};
  std::vector<Item> items{{{std::move(heading)}, Need::Kept}};
  addVarargs(thread, frame, items);
  for (std::size_t cell = frame + 1;
       cell < std::min(links.size(), frame + cellsRead) && !isFrame(links[cell]); ++cell) {
    const ObjectLink& link = links[cell];
    if (link.role == LinkRole::Vararg) continue;
    const std::string variable = nameText(trace_, link.name);
    const bool named = link.role == LinkRole::Local && !variable.empty();
    if (!named && !isPinned(thread, link)) {
      const auto holdsIt = [&](const ObjectLink& other) {
        return other.target == link.target &&
               (other.role != LinkRole::Local || !other.name.isNil());
      };
      if (link.role == LinkRole::Local || !getsCard(link.target) ||
          std::ranges::any_of(links.first(cell).last(std::min(cell, cellsRead)), holdsIt))
        continue;
    }
    Row row = named ? rowFor(RowKind::Named, variable, {link})
                    : rowFor(RowKind::Role, text_["graph.temporary"], {link});
    row.id += cell;
    row.cell = convert<std::uint32_t>(cell);
    items.push_back(itemFor(thread, std::move(row)));
  }
  if (items.size() == 1 && !call.target.is(Kind::LuaFunction)) items.clear();
  return items;
}

// The outermost call and the innermost ones, with a fold for those between. An unfolded stack goes
// on from the outermost instead.
std::vector<RowWriter::Item> RowWriter::callItems(Value thread, std::size_t most) const {
  const std::span<const ObjectLink> links = graph_.linksOf(thread);
  const bool paged = brief_.outlook.unfolding.object == thread;
  std::vector<Item> items;
  std::size_t outer = 0;
  for (; outer < links.size() && items.size() <= (paged ? most + skippedOf(thread) : 0); ++outer) {
    if (isFrame(links[outer]))
      std::ranges::move(frameItems(thread, outer), std::back_inserter(items));
  }
  std::vector<Item> inner;
  std::size_t begin = links.size();
  for (std::size_t frames = 1, index = links.size(); !paged && index-- > outer;) {
    if (!isFrame(links[index])) continue;
    const std::vector<Item> frame = frameItems(thread, index);
    const bool full = frames == mostFrames || items.size() + inner.size() + frame.size() >= most;
    if (!frame.empty() && !inner.empty() && full) break;
    frames += frame.empty() ? 0 : 1;
    inner.insert(inner.begin(), frame.begin(), frame.end());
    begin = index;
  }
  const std::span<const ObjectLink> between = links.subspan(outer, begin - outer);
  const bool many = between.size() > mostLinksCounted;
  const auto calls = many ? 1 : std::count_if(between.begin(), between.end(), isFrame);
  if (calls > 0) {
    Row fold = wordsRow(RowKind::Fold,
                        many ? text_["graph.many_calls"]
                             : text_.counted("graph.more_calls", convert<std::uint64_t>(calls)));
    ++fold.id;
    items.push_back({{std::move(fold)}, Need::Kept});
  }
  std::ranges::move(inner, std::back_inserter(items));
  return items;
}

void RowWriter::fillThread(ObjectCard& card, std::size_t most) const {
  const std::span<const ObjectLink> links = graph_.linksOf(card.object);
  std::vector<Item> items = callItems(card.object, most);
  // What it holds outside any call, as before it is first resumed.
  for (std::size_t cell = 0; cell < links.size() && !isFrame(links[cell]); ++cell) {
    if (card.isRoot || links[cell].role == LinkRole::Vararg || !getsCard(links[cell].target))
      continue;
    Row row = rowFor(RowKind::Role, text_["graph.holds"], {links[cell]});
    row.id += cell;
    items.push_back(itemFor(card.object, std::move(row)));
  }
  if (card.isRoot && items.empty())
    items.push_back({{wordsRow(RowKind::Heading, text_["graph.no_calls"])}, Need::Kept});
  if (items.empty()) return;
  // Every page keeps the first heading, which a root has in place of a title.
  const std::size_t skipped = std::min(skippedOf(card.object), items.size() - 1);
  items.erase(items.begin() + 1, items.begin() + 1 + convert<std::ptrdiff_t>(skipped));
  addFolded(card, std::move(items), skipped, most);
  if (card.nextPage > 0) --card.nextPage;
}

void RowWriter::fillUpvalue(ObjectCard& card) const {
  graph_.forEachReference(card.object, [&](const Reference& reference) {
    const bool open = reference.role == LinkRole::Open;
    Row row = rowFor(RowKind::Role, text_[open ? "graph.open" : "graph.closed"], reference);
    row.id = 0;
    if (const Value cell = graph_.linksOf(card.object).front().name; open && !cell.isNil()) {
      row.pointee = reference.name;
      row.cell = convert<std::uint32_t>(cell.bits());
      row.text.clear();
    }
    card.rows.push_back(std::move(row));
    return false;
  });
}

void RowWriter::fillOther(ObjectCard& card, std::size_t most) const {
  std::vector<Item> items;
  std::size_t seen = 0;
  graph_.forEachReference(card.object, [&](const Reference& reference) {
    const Value target = reference.target;
    const bool hidden =
        target.isNil() || (reference.role != LinkRole::Metatable && isNodeKind(target.kind()) &&
                           !getsCard(target) && !isFolded(target));
    if (hidden || seen++ < skippedOf(card.object)) return true;
    const std::string name = reference.role == LinkRole::Entry ? keyText(trace_, reference.name)
                                                               : nameText(trace_, reference.name);
    const std::string_view word = reference.role == LinkRole::Metatable     ? "graph.metatable"
                                  : reference.role == LinkRole::Environment ? "graph.environment"
                                  : reference.role == LinkRole::UserValue   ? "graph.user_value"
                                                                            : "graph.upvalue";
    Row row = name.empty() ? rowFor(RowKind::Role, text_[word], reference)
                           : rowFor(RowKind::Named, name, reference);
    row.id += seen;
    if (target.is(Kind::Upvalue) && row.pointee.isNil()) {
      row.text.clear();
      row.remark = text_["graph.open"];
    }
    items.push_back(itemFor(card.object, std::move(row)));
    return true;
  });
  if (card.object.is(Kind::Userdata)) {
    Row payload = wordsRow(RowKind::Role, text_["graph.payload"]);
    payload.remark = text_["graph.for_c"];
    card.rows.push_back(std::move(payload));
  }
  addFolded(card, std::move(items), std::min(seen, skippedOf(card.object)), most);
}

void RowWriter::fill(ObjectCard& card, std::size_t most) const {
  const Value object = card.object;
  if (object.is(Kind::Table) && graph_.world().find(object.asTable()) != nullptr)
    return fillTable(card, most);
  if (object.is(Kind::Thread)) return fillThread(card, most);
  object.is(Kind::Upvalue) ? fillUpvalue(card) : fillOther(card, most);
}

}  // namespace moonscope::scene::objects
