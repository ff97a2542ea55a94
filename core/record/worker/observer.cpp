#include "core/record/worker/observer.h"

#include <algorithm>

#include "core/model/length.h"
#include "core/model/store.h"
#include "core/record/process/channel.h"

namespace moonscope::worker {

template <class E>
inline void Observer::operator()(const E& event) {
  channel.add(event);
  if constexpr (std::is_same_v<E, event::Write>) overwritten_ = event.previous;
  if constexpr (std::is_same_v<E, event::Resize>) {
    depth_ = CheckDepth::WholeTable;
  } else if constexpr (std::is_same_v<E, event::MainPosition>) {
    // Lua is about to need this node, and it can arrive while the model waits for its own.
    prefetch(RawTable{current_->address}.nodeAddress(event.node));
  } else if constexpr (std::is_same_v<E, event::Relocate>) {
    touch(Place::at(event.to));
  } else if constexpr (requires { event.place; }) {
    touch(event.place);
  } else if constexpr (requires { event.node; }) {
    touch(Place::at(event.node));
  }
}

inline void Observer::touch(Place place) {
  if (depth_ == CheckDepth::WholeTable) return;
  Place& noted = places_.emplace_back();
  noted.part = place.part;
  noted.index = place.index;
}

// A chain of metatables can lead back to a table whose model is already ahead of its memory.
bool Observer::isUnchecked(const Watched& table) const {
  return current_ == &table ||
         std::any_of(earlier_.begin(), earlier_.end(),
                     [&](const Unchecked& each) { return each.table == &table; });
}

inline Watched& Observer::prepare(Address table, Key key) {
  Watched& watched = tables_.at(table);
  if (watched.hasClearedKeys && !isUnchecked(watched)) check_.chainOf(watched, key);
  return watched;
}

inline void Observer::begin(Watched& table, OperationKind kind, Value key, Value value,
                            bool chained) {
  channel.begin({kind, table.id, check_.site(), key, value, chained, externalKey_});
  if (current_ != nullptr) [[unlikely]]
    setAside();
  pending_ = true;
  current_ = &table;
  depth_ = settings_.checkDepth;
}

[[gnu::noinline]] void Observer::setAside() {
  earlier_.push_back({current_, depth_, places_.size()});
}

[[gnu::noinline]] void Observer::follow(Metamethod metamethod, Raw object) {
  if (const Raw handler = metatables_.consult(object, metamethod); !handler.isNil())
    metatables_.follow(metamethod, handler);
}

[[gnu::noinline]] bool Observer::countStringLookup(Raw string) {
  const Address metatable = global_.metatableOf(string);
  if (metatable == 0) return false;
  --stringLookupsLeft_;
  tables_.at(metatable);  // so that the trace has it
  return true;
}

// For an object that is no table.
inline void Observer::askOther(Metamethod metamethod, Raw object, Value key, bool& chained) {
  if (metatables_.hasOwn(object) || takesStringLookup(object)) [[unlikely]]
    metatables_.ask(metamethod, object, key, std::exchange(chained, true));
}

[[gnu::flatten]] std::optional<Value> Observer::get(Raw object, Key key, Access access) {
  bool chained = false;
  for (std::size_t links = 0; links < linked.traits.longestMetaChain; ++links) {
    if (object.isTable()) {
      Watched& table = prepare(object.bits, key);
      begin(table, OperationKind::Get, key.value, {}, std::exchange(chained, true));
      const Value value = model::get(settings_.rules, table.model, key, *this);
      if (!value.isNil() || access == Access::Raw) return value;
      if (table.metatable != 0) follow(Metamethod::Index, object);
    } else {
      askOther(Metamethod::Index, object, key.value, chained);
    }
    const Raw handler = global_.metaField(global_.metatableOf(object), MetaField::Index);
    if (handler.isNil()) return object.isTable() ? std::optional{Value{}} : std::nullopt;
    if (handler.isFunction()) break;
    object = handler;
  }
  return std::nullopt;
}

[[gnu::flatten]] void Observer::set(Raw object, Key key, Value value, Access access) {
  bool chained = false;
  for (std::size_t links = 0; links < linked.traits.longestMetaChain; ++links) {
    const Raw handler = access == Access::Raw
                            ? Raw{}
                            : global_.metaField(global_.metatableOf(object), MetaField::NewIndex);
    if (object.isTable()) {
      Watched& table = prepare(object.bits, key);
      begin(table, OperationKind::Set, key.value, value, std::exchange(chained, true));
      const model::Stored stored =
          model::set(settings_.rules, table.model, key, value,
                     handler.isNil() ? model::NewIndex::Absent : model::NewIndex::Present, *this);
      if (key.value.kind() >= Kind::String && (value.isNil() || stored != model::Stored::Done)) {
        table.hasClearedKeys = true;
        tables_.expose(table);
      }
      if (table.isMetatable) [[unlikely]]
        tables_.noteMetatableField(key);
      if (stored == model::Stored::Done) {
        variables_.noteStore(object.bits, key.value, value);
        if (settings_.topics.has(Topic::Values)) noteStore(table, key);
        if (onStore != nullptr) onStore(table, key.value, value, std::exchange(overwritten_, {}));
      }
      if (stored != model::Stored::Diverted) return;
      follow(Metamethod::NewIndex, object);
    } else {
      askOther(Metamethod::NewIndex, object, key.value, chained);
    }
    if (handler.isNil() || handler.isFunction()) return;
    object = handler;
  }
}

[[gnu::flatten]] std::optional<Value> Observer::length(Raw object, Access access) {
  if (!object.isTable()) {
    if (!object.isString() && metatables_.hasOwn(object))
      metatables_.ask(Metamethod::Length, object);
    return std::nullopt;
  }
  Watched& table = tables_.at(object.bits);
  begin(table, OperationKind::Length);
  if (access == Access::WithMetamethods && linked.rules.tablesHaveLen) {
    const Raw handler = global_.metaField(table.metatable, MetaField::Length);
    if (!handler.isNil()) {
      follow(Metamethod::Length, object);
      return std::nullopt;
    }
  }
  return Value::integer(model::length(settings_.rules, table.model, settings_.seed, *this));
}

[[gnu::flatten]] std::optional<model::Entry> Observer::next(Address table, Raw previous) {
  const Key key = keyOf(previous);
  Watched& watched = prepare(table, key);
  begin(watched, OperationKind::Next, key.value);
  return model::next(settings_.rules, watched.model, key,
                     previous.isCollectable() ? previous.bits : 0, *this);
}

void Observer::setMetatable(Raw object, Address metatable) {
  if (!object.isTable()) return;
  Watched& table = tables_.at(object.bits);
  const TableId id = identities_.tableAt(metatable);
  begin(table, OperationKind::SetMetatable);
  table.metatable = metatable;
  tables_.noteMetatable(table, metatable);
  channel.add(event::SetMetatable{id});
}

[[gnu::noinline]] void Observer::setList(Address address, std::uint32_t stored, Address items,
                                         std::uint32_t count) {
  items_.clear();
  for (std::uint32_t item = 0; item < count; ++item) {
    items_.push_back(identities_.valueOf(Raw::at(items + item * at::valueBytes)));
  }
  if (items_.empty()) return;
  Watched& table = tables_.at(address);
  begin(table, OperationKind::SetList);
  model::setList(settings_.rules, table.model, stored, items_, *this);
  overwritten_ = {};
  if (!settings_.topics.has(Topic::Values)) return;
  for (std::uint32_t item = 1; item <= items_.size(); ++item)
    noteStore(table, {Value::integer(stored + item)});
}

[[gnu::noinline]] void Observer::noteStore(const Watched& table, Key key) {
  // One call of table.sort can make millions.
  constexpr std::size_t mostStores = 64;
  if (stores_.size() < mostStores) stores_.push_back({table.address, table.id, key});
}

[[gnu::noinline]] void Observer::created(Address table, std::uint32_t arraySize,
                                         std::uint32_t hashKeys) {
  Watched& watched = tables_.add(table);
  begin(watched, OperationKind::Create);
  depth_ = CheckDepth::WholeTable;
  watched.model = model::create(settings_.rules, arraySize, hashKeys, *this);
}

// The arguments have left the stack by now, so they are read from the table itself.
[[gnu::noinline]] void Observer::packedVarargs(Address table) {
  const RawTable real{table};
  created(table, real.arraySize(), 1);
  const auto store = [&](Key key, Value value) { set(Raw::table(table), key, value, Access::Raw); };
  const auto storeCount = [&] { store(identities_.keyOf("n"), Value::integer(real.arraySize())); };
  if (linked.traits.storesVarargCountFirst) storeCount();
  for (std::uint32_t key = 1; key <= real.arraySize(); ++key) {
    store({Value::integer(key)}, identities_.valueOf(real.slot(key)));
  }
  if (!linked.traits.storesVarargCountFirst) storeCount();
  settle();
}

void Observer::expectCreation(StackCell cell, std::uint32_t arraySize, std::uint32_t hashKeys) {
  awaited_ = {Awaited::What::Creation, cell, {}, arraySize, hashKeys};
  pending_ = true;
}

void Observer::checkResult(Value found, Value expected) {
  if (found != expected) [[unlikely]]
    rejectResult();
}

[[gnu::noinline]] void Observer::rejectResult() { check_.wrongResult(*current_); }

[[gnu::noinline]] void Observer::completeCreation() {
  const Raw found = Raw::at(awaited_.cell.address());
  if (found.isTable() && !WatchedTables::isWatched(found.bits)) {
    created(found.bits, awaited_.arrayCount, awaited_.hashKeys);
  }
}

inline void Observer::completeAwaited() {
  const auto what = std::exchange(awaited_.what, Awaited::What::Nothing);
  if (what == Awaited::What::Result) {
    checkResult(identities_.valueOf(Raw::at(awaited_.cell.address())), awaited_.result);
  } else if (what == Awaited::What::Creation) {
    completeCreation();
  }
}

inline void Observer::check(Watched& table, CheckDepth depth, std::span<const Place> places) {
  // A metamethod written in C can run the collector before the next hook.
  if (table.address == 0 || global_.isDead(table.address)) [[unlikely]]
    return;
  if (depth == CheckDepth::WholeTable) {
    check_.whole(table);
  } else if (check_.header(table)) {
    for (const Place& place : places) {
      if (!check_.place(table, place)) return;
    }
  }
}

// Returns how many of the places were theirs.
[[gnu::noinline]] std::size_t Observer::checkEarlier() {
  std::size_t done = 0;
  for (const Unchecked& each : earlier_) {
    check(*each.table, each.depth, std::span{places_}.subspan(done, each.placesEnd - done));
    done = each.placesEnd;
  }
  earlier_.clear();
  return done;
}

inline void Observer::settle() {
  completeAwaited();
  const std::size_t done = earlier_.empty() ? 0 : checkEarlier();
  if (current_ != nullptr) check(*current_, depth_, std::span{places_}.subspan(done));
  places_.clear();
  current_ = nullptr;
  pending_ = false;
  externalKey_ = false;
}

[[gnu::noinline]] void Observer::settleAfterCollector() {
  tables_.onAllocation();
  settle();
  tables_.reportCollector();
}

[[gnu::flatten]] void Observer::catchUp() {
  if (tables_.needsAttention()) [[unlikely]] {
    settleAfterCollector();
  } else if (pending_) {
    settle();
  }
}

}  // namespace moonscope::worker
