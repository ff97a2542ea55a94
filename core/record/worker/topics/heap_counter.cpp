#include "core/record/worker/topics/heap_counter.h"

#include <utility>

#include "core/record/worker/session.h"

namespace moonscope::worker {
namespace {

// 5.1 links an object before it calls the allocator again. The numbering has recognized all but
// prototypes, upvalues and strings.
bool isNewestObject(Address block) {
  const RawGlobal& global = session.global;
  return tagOf(block).id != 0 || block == global.objectLists().back() ||
         block == global.newestOpenUpvalue() || global.strings().contains(block);
}

// 5.1 keeps those that wait for their finalizer on a ring, and unmarked.
std::unordered_set<Address> finalizationRing() {
  std::unordered_set<Address> ring;
  Address object = listsFinalizable ? 0 : session.global.nextToFinalize();
  while (object != 0 && ring.insert(object).second) object = load(object);
  return ring;
}

bool hasFinalizer(Address object) {
  const Raw value =
      typeOfObject(object) == ObjectType::Table ? Raw::table(object) : Raw{object, LUA_TUSERDATA};
  return !session.global.metaField(session.global.metatableOf(value), MetaField::Gc).isNil();
}

}  // namespace

ObjectType typeOfObject(Address object) {
  const int type = load<std::uint8_t>(object + at::objectTag) & 0x0F;
  if (type <= LUA_TTHREAD) return convert<ObjectType>(type - LUA_TSTRING);
  return type != linked.tags.prototype ? ObjectType::Upvalue : ObjectType::Prototype;
}

Address blockOfObject(ObjectType type, Address object) {
  return type == ObjectType::Thread ? object - at::thread.extraSpace : object;
}

HeapCounter::HeapCounter() {
  for (const Address list : session.global.objectLists()) {
    for (Address object = list; object != 0; object = load(object)) {
      objects_.insert(blockOfObject(typeOfObject(object), object));
    }
  }
  // Up to 5.2 interned strings are on no other list.
  const RawStringTable strings = session.global.strings();
  for (std::uint32_t bucket = 0; bucket < strings.bucketCount(); ++bucket) {
    for (Address each = strings.front(bucket); each != 0; each = RawStringTable::after(each)) {
      objects_.insert(each);
    }
  }
}

void HeapCounter::allocated(Address block, std::size_t typeHint) {
  if (!linked.traits.tellsAllocatorTypes) {
    classifyLatest();
    latest_ = block;
  } else if (typeHint != 0) {
    objects_.insert(block);
    made_.insert(block);
  }
}

void HeapCounter::freed(Address block) {
  classifyLatest();
  if (objects_.erase(block) == 0) return;
  ++tally_.freed;
  made_.erase(block);
  // From 5.2 the only way from that list to being freed is through the finalizer.
  if (finalizable_.erase(block) > 0 && listsFinalizable) ++tally_.finalized;
}

// A finalizer can put its object back on the list, which would then seem never to have left it.
void HeapCounter::gettingMetatable(Address object) {
  if (listsFinalizable && finalizable_.contains(object) && !RawGlobal::isMarkedToFinalize(object)) {
    finalizable_.erase(object);
    ++tally_.finalized;
  }
}

void HeapCounter::catchUp() {
  session.identities.numbering().beforeHeapChanges(0);
  classifyLatest();
  const RawGlobal& global = session.global;
  const bool marked = std::exchange(white_, global.white()) != global.white();
  const bool dequeued =
      std::exchange(nextToFinalize_, global.nextToFinalize()) != global.nextToFinalize();
  if (marked || dequeued || tally_.freed > 0) countFinalized();
  Address object = global.newestFinalizable();
  while (object != 0 && RawGlobal::isMarkedToFinalize(object) &&
         finalizable_.insert(object).second) {
    object = load(object);
  }
}

void HeapCounter::beginTally() {
  tally_ = {};
  made_ = decltype(made_){};  // clear() would go through every bucket that it ever had
}

void HeapCounter::classifyLatest() {
  const Address block = std::exchange(latest_, 0);
  if (block == 0 || !isNewestObject(block)) return;
  objects_.insert(block);
  made_.insert(block);
}

void HeapCounter::countFinalized() {
  const std::unordered_set<Address> ring = finalizationRing();
  std::erase_if(finalizable_, [&](Address object) {
    if (RawGlobal::isMarkedToFinalize(object) || ring.contains(object)) return false;
    if (!session.global.isDead(object) && hasFinalizer(object)) ++tally_.finalized;
    return true;
  });
}

}  // namespace moonscope::worker
