// Which objects have a finalizer, which wait for it, and whose is being called.
#pragma once

#include <deque>
#include <unordered_map>
#include <unordered_set>

#include "core/record/worker/objects/mirror.h"

namespace moonscope::worker::objects {

class Finalizers {
 public:
  Finalizers(event::Objects& next, Mirror& mirror) : next_(next), mirror_(mirror) {}

  void noteNew();
  // In 5.1 a userdata has one for as long as its metatable has a __gc.
  void noteUserdata(Address userdata);
  void noteGcField();
  void afterMarking();
  // The objects whose finalizers Lua has called since.
  std::vector<Value> noteCalls();
  void forget(Address block);

 private:
  void set(Address object, Finalizer finalizer);

  event::Objects& next_;
  Mirror& mirror_;
  std::unordered_map<Address, Finalizer> states_;  // without None
  std::unordered_set<Address> withoutField_;
  std::deque<Address> due_;  // in the order of their calls
};

}  // namespace moonscope::worker::objects
