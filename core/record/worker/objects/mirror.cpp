#include "core/record/worker/objects/mirror.h"

#include <algorithm>

#include "core/record/worker/raw/userdata.h"
#include "core/record/worker/session.h"

namespace moonscope::worker::objects {
namespace {

constexpr bool hasEnvironments = at::closureGlobals != at::none;

lua_State* stateOf(const Mirrored& thread) { return pointerTo<lua_State>(thread.raw.bits); }

Raw tableOrNil(Address table) { return table == 0 ? Raw{} : Raw::table(table); }

Raw globalTable() {
#ifdef LUA_RIDX_GLOBALS
  const RawTable registry{session.global.registry().bits};
  return registry.arraySize() >= LUA_RIDX_GLOBALS ? registry.slot(LUA_RIDX_GLOBALS) : Raw{};
#else
  return RawThread{session.mainThread}.globals();
#endif
}

// In 5.1 the library's functions are objects, but most hold nothing of interest.
bool isBareFunction(Raw function) {
  const RawClosure closure{function.bits};
  return hasEnvironments && function.isFunction() && !function.isLuaFunction() &&
         closure.upvalueCount() == 0 && closure.environment() == session.variables.globals();
}

}  // namespace

void Mirror::add(Raw object, std::size_t bytes, Birthplace made) {
  const bool library = made.isBuffer || !session.recording ||
                       !tagOf(blockOf(object)).duringScript ||
                       object.bits == addressOf(session.mainThread);
  objects_[blockOf(object)] = {object,
                               {session.identities.valueOf(object),
                                {},
                                made.source,
                                made.line,
                                convert<std::uint32_t>(std::min<std::size_t>(bytes, UINT32_MAX)),
                                library}};
  readLater(blockOf(object));
}

Value Mirror::meet(Raw value) {
  if (value.type() > LUA_TTHREAD) return {};
  const bool isObject = value.isCollectable() && !value.isString();
  const bool isModelled = value.isTable() && WatchedTables::isWatched(value.bits);
  const bool isOlder = isObject && (value.bits == addressOf(session.mainThread) ||
                                    !tagOf(blockOf(value)).duringScript);
  if (isOlder && !isModelled && !isBareFunction(value) && find(value) == nullptr) add(value, 0, {});
  return session.identities.valueOf(value);
}

// What a dead thread's upvalues held may be gone from memory, so they close by what is known.
void Mirror::forget(Address block) {
  const auto gone = objects_.extract(block);
  if (!gone) return;
  const Mirrored& object = gone.mapped();
  for (const auto& [slot, address] : object.openUpvalues) {
    Mirrored* upvalue = find(address);
    if (upvalue == nullptr || upvalue->links.empty() ||
        upvalue->links[0].target != object.facts.object)
      continue;
    const Value value = slot < object.links.size() ? object.links[slot].target : Value{};
    relink(*upvalue, 0, std::array{ObjectLink{LinkRole::Content, {}, value}}, 1);
  }
  if (!object.described) next_.described.push_back(object.facts);
  next_.freed.push_back(object.facts.object);
}

void Mirror::noteBufferMetatable(Address table) {
  if (std::exchange(bufferMetatable_, table) != table)
    next_.described.push_back({.object = meet(Raw::table(table)), .library = true});
}

void Mirror::relink(Mirrored& object, std::uint32_t from, std::span<const ObjectLink> links,
                    std::size_t count) {
  std::vector<ObjectLink>& known = object.links;
  const auto isKnown = [&](std::size_t at) {
    return from + at < known.size() && known[from + at] == links[at];
  };
  std::size_t first = 0;
  std::size_t end = links.size();
  while (first < end && isKnown(first)) ++first;
  while (first < end && isKnown(end - 1)) --end;
  if (first == end && count == known.size()) return;
  known.resize(count);
  std::copy(links.begin() + first, links.begin() + end, known.begin() + from + first);
  next_.relinks.push_back({object.facts.object,
                           convert<std::uint32_t>(count),
                           convert<std::uint32_t>(from + first),
                           {links.begin() + first, links.begin() + end}});
}

void Mirror::name(Raw object, Value name) {
  Mirrored* known = object.isTable() || !name.is(Kind::String) ? nullptr : find(object);
  if (known == nullptr || known->facts.library || !known->facts.name.isNil()) return;
  known->facts.name = name;
  if (known->described) next_.described.push_back(known->facts);
}

void Mirror::link(LinkRole role, Value name, Raw target) {
  links_.push_back({role, name, meet(target)});
}

Mirrored& Mirror::addUpvalue(Address address, Value name) {
  const auto [entry, isNew] = objects_.try_emplace(address);
  if (isNew) {
    tagOf(address).role = Role::Value;
    const Raw value = RawUpvalue{address}.value();
    const bool isGlobals = value.isTable() && value.bits == session.variables.globals() &&
                           name == Value::string(session.identities.intern("_ENV"));
    entry->second.facts = {{Kind::Upvalue, ++upvalues_}, name, {}, 0, at::upvalue.bytes, isGlobals};
  }
  readLater(address);
  return entry->second;
}

// A closure that is being loaded has no upvalues yet.
void Mirror::readFunction(Raw function) {
  const RawClosure closure{function.bits};
  for (std::uint32_t index = 0; index < closure.upvalueCount(); ++index) {
    if (!function.isLuaFunction()) {
      link(LinkRole::Upvalue, Value::integer(index + 1), closure.valueOfC(index));
    } else if (const Address upvalue = closure.upvalue(index).address(); upvalue != 0) {
      const Address name = RawPrototype{closure.prototype()}.upvalueName(index);
      const Value named =
          name == 0 ? Value{} : Value::string(session.identities.intern(bytesOf(name)));
      links_.push_back({LinkRole::Upvalue, named, addUpvalue(upvalue, named).facts.object});
    }
  }
  if (hasEnvironments) link(LinkRole::Environment, {}, Raw::table(closure.environment()));
}

void Mirror::readUserdata(Raw userdata) {
  for (std::uint32_t index = 0; index < userValueCount(userdata.bits); ++index) {
    const Raw value = userValue(userdata.bits, index);
    if (value.isNil()) continue;
    link(hasEnvironments ? LinkRole::Environment : LinkRole::UserValue, Value::integer(index + 1),
         value);
  }
  if (const Address metatable = session.global.metatableOf(userdata); metatable != 0)
    link(LinkRole::Metatable, {}, Raw::table(metatable));
}

// Until the script first uses it, when its own events take over. Only its objects matter.
// A light userdata stays nameless, so that the script's keep their numbers.
void Mirror::readLibraryTable(Raw table) {
  const RawTable raw{table.bits};
  const auto entry = [&](Raw key, Raw value) {
    if (value.isCollectable() && !value.isString() && !isBareFunction(value))
      link(LinkRole::Entry, key.type() == LUA_TLIGHTUSERDATA ? Value{} : meet(key), value);
  };
  for (std::uint32_t key = 1; key <= raw.arraySize(); ++key)
    entry(Raw::integer(key), raw.slot(key));
  for (NodeIndex index{0}; index.value < raw.nodeCount(); ++index.value)
    entry(raw.node(index).key, raw.node(index).value);
  if (raw.metatable() != 0) link(LinkRole::Metatable, {}, Raw::table(raw.metatable()));
}

Mirrored* Mirror::threadWith(Address cell, lua_State* running) {
  if (RawThread{running}.slotOf(cell) != 0) return find(Raw{addressOf(running), LUA_TTHREAD});
  for (auto& [block, object] : objects_) {
    if (object.raw.type() == LUA_TTHREAD && RawThread{stateOf(object)}.slotOf(cell) != 0)
      return &object;
  }
  return nullptr;
}

void Mirror::readUpvalue(Mirrored& upvalue, Address address, lua_State* running) {
  const RawUpvalue raw{address};
  Mirrored* thread = raw.isOpen() ? threadWith(raw.cell(), running) : nullptr;
  if (thread == nullptr) return link(LinkRole::Content, {}, raw.value());
  const std::uint32_t slot = RawThread{stateOf(*thread)}.slotOf(raw.cell());
  links_.push_back({LinkRole::Open, Value::integer(slot), thread->facts.object});
  if (raw.isTouched()) links_.push_back({LinkRole::Touched});
  if (upvalue.links.empty()) {
    const std::pair open{slot, address};
    thread->openUpvalues.insert(std::ranges::upper_bound(thread->openUpvalues, open), open);
  }
  // A closure can set a variable of a frame far below its own.
  if (slot < std::min<std::size_t>(thread->lowestChanged, thread->links.size())) {
    ObjectLink cell = thread->links[slot];
    cell.target = meet(raw.value());
    relink(*thread, slot, std::array{cell}, thread->links.size());
  }
}

void Mirror::read(Mirrored& object, Address block, lua_State* running) {
  links_.clear();
  if (object.raw.isFunction()) {
    readFunction(object.raw);
  } else if (object.raw.type() == LUA_TUSERDATA) {
    readUserdata(object.raw);
  } else if (object.raw.isNil()) {
    readUpvalue(object, block, running);
  } else if (!WatchedTables::isWatched(block)) {
    readLibraryTable(object.raw);
  }
  relink(object, 0, links_, links_.size());
}

void Mirror::readPending(lua_State* running, const std::function<void(Mirrored&)>& readMore) {
  // Reading adds to the list.
  for (std::size_t at = 0; at < unread_.size(); ++at) {  // NOLINT(modernize-loop-convert)
    const Address block = unread_[at];
    Mirrored* object = find(block);
    if (object == nullptr) continue;
    if (!std::exchange(object->described, true)) next_.described.push_back(object->facts);
    // What a dead object points to may have been swept before it.
    if (!object->raw.isNil() && session.global.isDead(object->raw.bits)) continue;
    if (object->raw.type() != LUA_TTHREAD) read(*object, block, running);
    readMore(*object);
  }
  unread_.clear();
}

void Mirror::readRoots() {
  const RawGlobal& global = session.global;
  links_.clear();
  link(LinkRole::MainThread, {}, {addressOf(session.mainThread), LUA_TTHREAD});
  link(LinkRole::Globals, {}, globalTable());
  link(LinkRole::Registry, {}, global.registry());
  for (int type = LUA_TNIL; type <= LUA_TTHREAD; ++type) {
    const Raw metatable = tableOrNil(global.metatableOfType(type));
    if (metatable.isNil()) continue;
    link(LinkRole::Metatable,
         Value::string(session.identities.intern(lua_typename(session.mainThread, type))),
         metatable);
  }
  relink(roots_, 0, links_, links_.size());
}

// They close from the top of the stack down.
std::vector<Address> Mirror::noteClosed(Mirrored& thread) {
  std::vector<Address> closed;
  for (auto& open = thread.openUpvalues; !open.empty(); open.pop_back()) {
    const auto [slot, address] = open.back();
    const Mirrored* upvalue = find(address);
    const ObjectLink link{LinkRole::Open, Value::integer(slot), thread.facts.object};
    if (upvalue == nullptr || upvalue->links.empty() || upvalue->links[0] != link) continue;
    if (RawUpvalue{address}.isOpen()) break;
    closed.push_back(address);
    readLater(address);
  }
  return closed;
}

}  // namespace moonscope::worker::objects
