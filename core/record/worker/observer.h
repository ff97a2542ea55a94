// Runs each table operation on the model just before Lua runs it, and checks it afterwards.
// Hooks have no "after", so an operation stays pending until the next hook or API call on any
// thread.
#pragma once

#include <optional>
#include <span>

#include "core/model/lookup.h"
#include "core/record/protocol.h"
#include "core/record/worker/metatables.h"
#include "core/record/worker/variables.h"
#include "core/record/worker/watched_tables.h"

namespace moonscope::worker {

enum class Access : std::uint8_t { Raw, WithMetamethods };

// A stack can move, so a place in one is kept as an offset.
struct StackCell {
  static StackCell of(lua_State* thread, Address cell) {
    return {thread, cell - RawThread{thread}.stack()};
  }
  Address address() const { return RawThread{thread}.stack() + offset; }

  lua_State* thread = nullptr;
  std::size_t offset = 0;
};

class Observer {
 public:
  Observer(const protocol::Settings& settings, Identities& identities, Variables& variables,
           MemoryCheck& check, WatchedTables& tables, const RawGlobal& global)
      : settings_(settings),
        identities_(identities),
        variables_(variables),
        check_(check),
        tables_(tables),
        global_(global) {}

  bool hasPending() const { return pending_ || tables_.needsAttention(); }
  void catchUp();
  Metatables& metatables() { return metatables_; }
  // Whether to record a search of the strings' metatable. They are all alike, and would slow down
  // scripts that work on text, so only a run's first have steps.
  bool takesStringLookup(Raw object) {
    return stringLookupsLeft_ > 0 && object.isString() && countStringLookup(object);
  }

  // The key of the operation that comes next.
  Key keyOf(Raw key) {
    externalKey_ = linked.traits.hasExternalStrings && key.isString() && isLongString(key.bits) &&
                   isExternalString(key.bits);
    pending_ = pending_ || externalKey_;
    return identities_.keyOf(key);
  }

  // These give the result that Lua should reach, unless a function or an error takes over.
  std::optional<Value> get(Raw object, Key key, Access access);
  std::optional<Value> length(Raw object, Access access);
  std::optional<model::Entry> next(Address table, Raw previous);
  void set(Raw object, Key key, Value value, Access access);
  void setMetatable(Raw object, Address metatable);
  void setList(Address address, std::uint32_t stored, Address items, std::uint32_t count);

  // These come after the fact, because only then is there an address.
  void created(Address table, std::uint32_t arraySize, std::uint32_t hashKeys);
  void packedVarargs(Address table);

  void expectResult(StackCell cell, Value result) {
    awaited_.what = Awaited::What::Result;
    awaited_.cell = cell;
    awaited_.result = result;
  }
  void expectCreation(StackCell cell, std::uint32_t arraySize, std::uint32_t hashKeys);
  // For API calls, whose results are at hand when they return.
  void checkResult(Value found, Value expected);
  void rejectResult();

  // For the topic of values: the first stores since they were last taken.
  struct Store {
    Address table = 0;
    TableId id;
    Key key;
  };
  std::vector<Store> takeStores() { return std::exchange(stores_, {}); }

  // For the graph of objects.
  void (*onStore)(const Watched& table, Value key, Value value, Value previous) = nullptr;

  // The model's `emit`.
  template <class E>
  void operator()(const E& event);

 private:
  // One instruction can reach several tables, through metatables.
  struct Unchecked {
    Watched* table = nullptr;
    CheckDepth depth = CheckDepth::TouchedPlaces;
    std::size_t placesEnd = 0;
  };

  struct Awaited {
    enum class What : std::uint8_t { Nothing, Result, Creation };
    What what = What::Nothing;
    StackCell cell;
    Value result;
    std::uint32_t arrayCount = 0;
    std::uint32_t hashKeys = 0;
  };

  bool isUnchecked(const Watched& table) const;
  Watched& prepare(Address table, Key key);
  void begin(Watched& table, OperationKind kind, Value key = {}, Value value = {},
             bool chained = false);
  void setAside();
  void touch(Place place);
  void follow(Metamethod metamethod, Raw object);
  void askOther(Metamethod metamethod, Raw object, Value key, bool& chained);
  bool countStringLookup(Raw string);
  void noteStore(const Watched& table, Key key);
  void completeCreation();
  void completeAwaited();
  void check(Watched& table, CheckDepth depth, std::span<const Place> places);
  std::size_t checkEarlier();
  void settle();
  void settleAfterCollector();

  const protocol::Settings& settings_;
  Identities& identities_;
  Variables& variables_;
  MemoryCheck& check_;
  WatchedTables& tables_;
  const RawGlobal& global_;
  Metatables metatables_{identities_, check_, global_};
  bool pending_ = false;
  bool externalKey_ = false;
  std::uint32_t stringLookupsLeft_ = 1000;
  CheckDepth depth_ = CheckDepth::TouchedPlaces;
  Watched* current_ = nullptr;
  std::vector<Unchecked> earlier_;
  std::vector<Place> places_;
  Awaited awaited_;
  Value overwritten_;
  std::vector<Value> items_;
  std::vector<Store> stores_;
};

}  // namespace moonscope::worker
