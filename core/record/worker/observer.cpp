#include "core/record/worker/observer.h"

#include "core/model/length.h"
#include "core/model/store.h"
#include "core/record/process/channel.h"

namespace moonscope::worker {

template <class E>
inline void Observer::operator()(const E& event) {
  channel.add(event);
  if constexpr (std::is_same_v<E, event::Resize>) {
    touches_.push_back({current_, {}, Touch::Extent::Whole});
    checksWhole_ = true;
  } else if constexpr (std::is_same_v<E, event::Relocate>) {
    touch(Place::at(event.to));
  } else if constexpr (requires { event.place; }) {
    touch(event.place);
  } else if constexpr (requires { event.node; } && !std::is_same_v<E, event::MainPosition>) {
    touch(Place::at(event.node));
  }
}

inline void Observer::touch(Place place) {
  if (!checksWhole_) touches_.push_back({current_, place, Touch::Extent::Place});
}

inline Watched& Observer::prepare(Address table, Key key) {
  Watched& watched = tables_.at(table);
  // A chain of metatables can lead back to a table whose model is already ahead of its memory.
  const auto isThisTable = [&](const Touch& touch) { return touch.table == &watched; };
  if (watched.hasClearedKeys && std::none_of(touches_.begin(), touches_.end(), isThisTable)) {
    check_.chainOf(watched, key);
  }
  return watched;
}

inline void Observer::begin(Watched& table, OperationKind kind, Value key, Value value,
                            bool chained) {
  channel.begin({kind, table.id, check_.site(), key, value, chained});
  pending_ = true;
  current_ = &table;
  checksWhole_ = settings_.checkDepth == CheckDepth::WholeTable;
  touches_.push_back({&table, {}, checksWhole_ ? Touch::Extent::Whole : Touch::Extent::Header});
}

void Observer::follow(Metamethod metamethod, Raw handler) {
  channel.add(event::Follow{metamethod, identities_.valueOf(handler)});
}

std::optional<Value> Observer::get(Raw object, Key key, Access access) {
  bool chained = false;
  for (std::size_t links = 0; links < longestMetaChain; ++links) {
    if (object.isTable()) {
      Watched& table = prepare(object.bits, key);
      begin(table, OperationKind::Get, key.value, {}, std::exchange(chained, true));
      const Value value = model::get(settings_.rules, table.model, key, *this);
      if (!value.isNil() || access == Access::Raw) return value;
    }
    const Raw handler = global_.metaField(global_.metatableOf(object), MetaField::Index);
    if (handler.isNil()) return object.isTable() ? std::optional{Value{}} : std::nullopt;
    if (object.isTable()) follow(Metamethod::Index, handler);
    if (handler.isFunction()) break;
    object = handler;
  }
  return std::nullopt;
}

void Observer::set(Raw object, Key key, Value value, Access access) {
  bool chained = false;
  for (std::size_t links = 0; links < longestMetaChain; ++links) {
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
      }
      if (stored == model::Stored::Done) variables_.noteStore(object.bits, key.value, value);
      if (stored != model::Stored::Diverted) return;
      follow(Metamethod::NewIndex, handler);
    }
    if (handler.isNil() || handler.isFunction()) return;
    object = handler;
  }
}

std::optional<Value> Observer::length(Raw object, Access access) {
  if (!object.isTable()) return std::nullopt;
  Watched& table = tables_.at(object.bits);
  begin(table, OperationKind::Length);
  if (access == Access::WithMetamethods && since(LuaVersion::Lua52)) {
    const Raw handler = global_.metaField(table.metatable, MetaField::Length);
    if (!handler.isNil()) {
      follow(Metamethod::Length, handler);
      return std::nullopt;
    }
  }
  return Value::integer(model::length(settings_.rules, table.model, settings_.seed, *this));
}

std::optional<model::Entry> Observer::next(Address table, Raw previous) {
  const Key key = identities_.keyOf(previous);
  Watched& watched = prepare(table, key);
  begin(watched, OperationKind::Next, key.value);
  return model::next(settings_.rules, watched.model, key,
                     previous.isCollectable() ? previous.bits : 0, *this);
}

void Observer::setMetatable(Raw object, Address metatable) {
  if (!object.isTable()) return;
  Watched& table = tables_.at(object.bits);
  check_.isWeak(table);
  begin(table, OperationKind::SetMetatable);
  table.metatable = metatable;
  channel.add(event::SetMetatable{identities_.tableAt(metatable)});
}

void Observer::setList(Address table, std::uint32_t stored, Address items, std::uint32_t count) {
  items_.clear();
  for (std::uint32_t item = 0; item < count; ++item) {
    items_.push_back(identities_.valueOf(Raw::at(items + item * at::valueBytes)));
  }
  storeItems(tables_.at(table), stored);
}

void Observer::storeItems(Watched& table, std::uint32_t stored) {
  if (items_.empty()) return;
  begin(table, OperationKind::SetList);
  model::setList(settings_.rules, table.model, stored, items_, *this);
}

void Observer::created(Address table, std::uint32_t arraySize, std::uint32_t hashKeys) {
  Watched& watched = tables_.add(table);
  begin(watched, OperationKind::Create);
  touches_.back().extent = Touch::Extent::Whole;
  watched.model = model::create(settings_.rules, arraySize, hashKeys, *this);
}

// The arguments have left the stack by now, so they are read from the table itself.
void Observer::packedVarargs(Address table) {
  const RawTable real{table};
  created(table, real.arraySize(), 1);
  items_.clear();
  for (std::uint32_t key = 1; key <= real.arraySize(); ++key) {
    items_.push_back(identities_.valueOf(real.slot(key)));
  }
  storeItems(*current_, 0);
  set(Raw::table(table), identities_.keyOf("n"), Value::integer(real.arraySize()), Access::Raw);
  settle();
}

void Observer::expectCreation(StackCell cell, std::uint32_t arraySize, std::uint32_t hashKeys) {
  awaited_ = {Awaited::What::Creation, cell, {}, arraySize, hashKeys};
  pending_ = true;
}

void Observer::expectOpenList(StackCell table, std::uint32_t stored) {
  awaited_ = {Awaited::What::OpenList, table, {}, stored, 0};
  pending_ = true;
}

void Observer::checkResult(Value found, Value expected) {
  if (found != expected) [[unlikely]]
    rejectResult();
}

void Observer::rejectResult() {
  check_.wrongResult(*current_);
  std::erase_if(touches_, [&](const Touch& touch) { return touch.table == current_; });
}

inline void Observer::completeAwaited() {
  const auto what = std::exchange(awaited_.what, Awaited::What::Nothing);
  if (what == Awaited::What::Nothing) return;
  const Raw found = Raw::at(awaited_.cell.address());
  if (what == Awaited::What::Result) {
    // A debug hook runs between our hook and the instruction, and may have prevented it.
    if (!check_.isStale(*current_)) checkResult(identities_.valueOf(found), awaited_.result);
  } else if (!found.isTable()) {
    return;
  } else if (what == Awaited::What::OpenList) {
    setList(found.bits, awaited_.arrayCount, awaited_.cell.address() + at::valueBytes,
            RawTable{found.bits}.arraySize() - awaited_.arrayCount);
  } else if (!WatchedTables::isWatched(found.bits)) {
    created(found.bits, awaited_.arrayCount, awaited_.hashKeys);
  }
}

inline void Observer::settle() {
  completeAwaited();
  for (const Touch& touch : touches_) {
    Watched& table = *touch.table;
    if (touch.extent == Touch::Extent::Whole || check_.isStale(table)) [[unlikely]] {
      check_.whole(table);
    } else if (touch.extent == Touch::Extent::Header) {
      check_.header(table);
    } else if (table.model.has(touch.place)) {
      // It lacks the place only if it was read again since, after a difference.
      check_.place(table, touch.place);
    }
  }
  touches_.clear();
  pending_ = false;
}

void Observer::catchUp(lua_State* running) {
  if (tables_.needsAttention()) [[unlikely]] {
    tables_.lookForFinalizers(running);
    std::erase_if(touches_, [&](const Touch& touch) {
      return touch.table->address == 0 || global_.isDead(touch.table->address);
    });
    settle();
    tables_.reportCollector();
  } else if (pending_) {
    settle();
  }
}

}  // namespace moonscope::worker
