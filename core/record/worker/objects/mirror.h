// What the trace has been told of every object but the modelled tables. Reading an object again
// adds what has changed in it to the next event.
#pragma once

#include <functional>
#include <unordered_map>

#include "core/model/topics/object_events.h"
#include "core/record/worker/raw/value.h"

namespace moonscope::worker::objects {

struct Mirrored {
  Raw raw;  // nil for an upvalue
  ObjectFacts facts;
  std::vector<ObjectLink> links;
  bool described = false;
  bool announced = false;  // a closure has had its step
  std::uint8_t marks = 0;  // see Colors
  // Of a thread.
  std::uint32_t lowestChanged = 0;  // the slot from which its links may be out of date
  std::vector<std::pair<std::uint32_t, Address>> openUpvalues;  // by slot
};

struct Birthplace {
  SourceId source;
  std::uint32_t line = 0;
  bool isBuffer = false;  // the library has made it for its own use
};

inline Address blockOf(Raw object) {
  return object.bits - (object.type() == LUA_TTHREAD ? at::thread.extraSpace : 0);
}

class Mirror {
 public:
  explicit Mirror(event::Objects& next) : next_(next) {}

  Mirrored* find(Address block) {
    const auto found = objects_.find(block);
    return found != objects_.end() ? &found->second : nullptr;
  }
  Mirrored* find(Raw object) {
    return object.isCollectable() && !object.isString() ? find(blockOf(object)) : nullptr;
  }
  std::unordered_map<Address, Mirrored>& objects() { return objects_; }

  void add(Raw object, std::size_t bytes, Birthplace made);
  // The value, whose object is added if it is the library's and has not been met.
  Value meet(Raw value);
  void forget(Address block);
  // The library makes this table when it first needs a buffer.
  void noteBufferMetatable(Address table);
  bool isBufferMetatable(Address table) const { return table == bufferMetatable_; }

  void readLater(Address block) { unread_.push_back(block); }
  // Then gives each to `readMore`, which must read the threads. An upvalue that opens is on
  // `running`.
  void readPending(lua_State* running, const std::function<void(Mirrored&)>& readMore);
  void readRoots();
  // Those of the thread's upvalues that have closed since.
  std::vector<Address> noteClosed(Mirrored& thread);

  // Sets the links from an index on; `count` is how many there are then.
  void relink(Mirrored& object, std::uint32_t from, std::span<const ObjectLink> links,
              std::size_t count);
  void name(Raw object, Value name);

 private:
  Mirrored& addUpvalue(Address address, Value name);
  void read(Mirrored& object, Address block, lua_State* running);
  void readFunction(Raw function);
  void readUserdata(Raw userdata);
  void readLibraryTable(Raw table);
  void readUpvalue(Mirrored& upvalue, Address address, lua_State* running);
  Mirrored* threadWith(Address cell, lua_State* running);
  void link(LinkRole role, Value name, Raw target);

  event::Objects& next_;
  std::unordered_map<Address, Mirrored> objects_;  // by block
  Mirrored roots_;
  std::vector<Address> unread_;
  std::vector<ObjectLink> links_;  // of the object being read
  std::uint32_t upvalues_ = 0;
  Address bufferMetatable_ = 0;
};

}  // namespace moonscope::worker::objects
