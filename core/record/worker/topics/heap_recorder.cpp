// The collector's lists of objects, with the colours in their headers.
#include <algorithm>
#include <unordered_set>

#include "core/record/worker/topics/look.h"
#include "core/record/worker/topics/topics.h"

namespace moonscope::worker {
namespace {

constexpr std::size_t shownObjects = 40;
constexpr std::uint32_t mostCounted = 2000;

ObjectType typeOfObject(Address object) {
  const int type = load<std::uint8_t>(object + at::objectTag) & 0x0F;
  if (type <= LUA_TTHREAD) return convert<ObjectType>(type - LUA_TSTRING);
  return (type == LUA_TTHREAD + 1) == since(LuaVersion::Lua54) ? ObjectType::Upvalue
                                                               : ObjectType::Prototype;
}

Address blockOfObject(ObjectType type, Address object) {
  return type == ObjectType::Thread ? object - at::threadExtraSpace : object;
}

bool isScriptObject(Address object) {
  return object != addressOf(session.mainThread) &&
         tagOf(blockOfObject(typeOfObject(object), object)).duringScript;
}

ObjectImage imageOfObject(Address object, bool finalizable) {
  const ObjectType type = typeOfObject(object);
  const Value value =
      type <= ObjectType::Thread
          ? session.identities.valueOf(
                {object, load<std::uint8_t>(object + at::objectTag) & std::uint64_t{raw_tag::mask}})
          : Value{};
  return {type,       value, object, session.global.colorOf(object), session.global.isOld(object),
          finalizable};
}

// Objects with finalizers first, as they are few and their lists are otherwise never reached.
template <class Visit>
void walkObjects(Visit visit) {
  std::uint32_t walked = 0;
  const std::array<Address, 3> lists = session.global.objectLists();
  for (std::size_t list = 0; list < lists.size(); ++list) {
    for (Address object = lists.at(list); object != 0 && walked++ < mostCounted;
         object = load(object)) {
      if (!visit(object, list + 1 < lists.size())) return;
    }
  }
}

class HeapRecorder : public TopicRecorder {
 public:
  void allocated(Address block, std::size_t /*typeHint*/) override {
    if (topics::compiling) compiled_.insert(block);
  }

  void freed(Address block) override {
    compiled_.erase(block);
    std::erase_if(shown_.objects, [&](const ObjectImage& object) {
      if (blockOfObject(object.type, object.address) != block) return false;
      freed_.push_back(object);
      return true;
    });
  }

  void look(const Look& look) override {
    event::Heap heap;
    heap.phase = session.global.phase();
    heap.generational = session.global.isGenerational();
    walkObjects([&](Address object, bool finalizable) {
      if (!isScriptObject(object)) return true;
      heap.objects.push_back(imageOfObject(object, finalizable));
      heap.objects.back().compiled = compiled_.contains(object);
      return heap.objects.size() < shownObjects;
    });
    const bool advanced = heap.phase != shown_.phase || heap.generational != shown_.generational;
    if (freed_.empty() && !advanced && heap.objects == shown_.objects) return;

    heap.change = !freed_.empty()        ? HeapChange::Freed
                  : advanced && started_ ? HeapChange::Advanced
                  : isRecolored(heap)    ? HeapChange::Recolored
                                         : HeapChange::Allocated;
    heap.freed = std::exchange(freed_, {});
    heap.kilobytes = std::max(lua_gc(look.thread, LUA_GCCOUNT, 0), 0);
    countOthers(heap);
    look.report(heap);
    shown_ = std::move(heap);
    started_ = true;
  }

 private:
  bool isRecolored(const event::Heap& heap) const {
    return std::any_of(heap.objects.begin(), heap.objects.end(), [&](const ObjectImage& now) {
      return std::any_of(shown_.objects.begin(), shown_.objects.end(),
                         [&](const ObjectImage& before) {
                           return before.address == now.address && before != now;
                         });
    });
  }

  static void countOthers(event::Heap& heap) {
    heap.others.resize(namesOf(GcColor{}).size());
    walkObjects([&](Address object, bool /*finalizable*/) {
      ++heap.others[ordinal(session.global.colorOf(object))];
      return true;
    });
    for (const ObjectImage& object : heap.objects) --heap.others[ordinal(object.color)];
  }

  event::Heap shown_;
  std::vector<ObjectImage> freed_;
  std::unordered_set<Address> compiled_;
  bool started_ = false;
};

}  // namespace

std::unique_ptr<TopicRecorder> heapRecorder() { return std::make_unique<HeapRecorder>(); }

}  // namespace moonscope::worker
