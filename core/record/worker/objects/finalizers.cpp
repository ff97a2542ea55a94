#include "core/record/worker/objects/finalizers.h"

#include <algorithm>

#include "core/record/worker/session.h"

namespace moonscope::worker::objects {
namespace {

Raw finalizableAt(Address object) {
  return {object, load<std::uint8_t>(object + at::objectTag) & std::uint64_t{raw_tag::mask}};
}

}  // namespace

void Finalizers::set(Address object, Finalizer finalizer) {
  const auto known = states_.find(object);
  if (finalizer == (known != states_.end() ? known->second : Finalizer::None)) return;
  states_[object] = finalizer;
  if (finalizer == Finalizer::None) states_.erase(object);
  next_.finalizers.push_back({mirror_.meet(finalizableAt(object)), finalizer});
}

void Finalizers::noteNew() {
  if (!listsFinalizable) return;
  for (Address object = session.global.newestFinalizable(); object != 0; object = load(object)) {
    const auto known = states_.find(object);
    if (known != states_.end() && known->second == Finalizer::Set) return;
    set(object, Finalizer::Set);
  }
}

void Finalizers::noteUserdata(Address userdata) {
  const RawGlobal& global = session.global;
  if (listsFinalizable || global.isDead(userdata) || !RawGlobal::isMarkedToFinalize(userdata))
    return;
  const bool hasField =
      !global.metaField(global.metatableOf({userdata, LUA_TUSERDATA}), MetaField::Gc).isNil();
  set(userdata, hasField ? Finalizer::Set : Finalizer::None);
  withoutField_.erase(userdata);
  if (!hasField) withoutField_.insert(userdata);
}

void Finalizers::noteGcField() {
  std::vector<Address> candidates{withoutField_.begin(), withoutField_.end()};
  std::ranges::sort(candidates);
  for (const Address userdata : candidates) noteUserdata(userdata);
}

// Lua may have taken up the first already, which is then on neither list.
void Finalizers::afterMarking() {
  std::deque<Address> waiting;
  // In 5.1 they are on a ring.
  for (Address object = session.global.nextToFinalize();
       object != 0 && (waiting.empty() || object != waiting.front()); object = load(object)) {
    waiting.push_back(object);
    set(object, Finalizer::Due);
  }
  const std::unordered_set<Address> listed{waiting.begin(), waiting.end()};
  std::vector<Address> taken;
  for (const auto& [object, finalizer] : states_) {
    if (!listed.contains(object) && !RawGlobal::isMarkedToFinalize(object)) taken.push_back(object);
  }
  std::ranges::sort(taken);
  for (const Address object : taken) set(object, Finalizer::Due);
  due_ = std::move(waiting);
  due_.insert(due_.begin(), taken.begin(), taken.end());
}

std::vector<Value> Finalizers::noteCalls() {
  std::vector<Value> called;
  for (; !due_.empty() && due_.front() != session.global.nextToFinalize(); due_.pop_front()) {
    if (!states_.contains(due_.front())) continue;
    set(due_.front(), Finalizer::None);
    const Mirrored* known = mirror_.find(due_.front());
    if (known == nullptr || !known->facts.library) called.push_back(next_.finalizers.back().object);
  }
  return called;
}

void Finalizers::forget(Address block) {
  if (!states_.empty()) states_.erase(block);
  if (!withoutField_.empty()) withoutField_.erase(block);
}

}  // namespace moonscope::worker::objects
