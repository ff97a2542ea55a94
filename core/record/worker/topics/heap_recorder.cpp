// The collector's lists of objects, with the colours in their headers.
#include <algorithm>
#include <unordered_set>

#include "core/record/worker/topics/heap_counter.h"
#include "core/record/worker/topics/look.h"
#include "core/record/worker/topics/topics.h"

namespace moonscope::worker {
namespace {

bool isScriptObject(Address object) {
  return object != addressOf(session.mainThread) &&
         tagOf(blockOfObject(typeOfObject(object), object)).duringScript;
}

ObjectImage imageOfObject(Address object) {
  const ObjectType type = typeOfObject(object);
  const Value value =
      type <= ObjectType::Thread
          ? session.identities.valueOf(
                {object, load<std::uint8_t>(object + at::objectTag) & std::uint64_t{raw_tag::mask}})
          : Value{};
  return {type, value, object, session.global.colorOf(object), session.global.isOld(object)};
}

// Objects with finalizers first, as they are few and their lists are otherwise never reached.
template <class Visit>
void walkObjects(Visit visit) {
  std::uint32_t walked = 0;
  const std::array<Address, 3> lists = session.global.objectLists();
  for (std::size_t list = 0; list < lists.size(); ++list) {
    for (Address object = lists.at(list); object != 0 && walked++ < mostObjectsCounted;
         object = load(object)) {
      if (!visit(object, list + 1 < lists.size())) return;
    }
  }
}

class HeapRecorder : public TopicRecorder {
 public:
  void allocated(Address block, std::size_t typeHint) override {
    counter_.allocated(block, typeHint);
    if (topics::compiling) compiled_.insert(block);
  }

  void gettingMetatable(Address object) override { counter_.gettingMetatable(object); }

  void freed(Address block) override {
    counter_.freed(block);
    compiled_.erase(block);
    std::erase_if(shown_.objects, [&](const ObjectImage& object) {
      if (blockOfObject(object.type, object.address) != block) return false;
      freed_.push_back(object);
      return true;
    });
  }

  void look(const Look& look) override {
    counter_.catchUp();
    event::Heap heap;
    heap.phase = session.global.phase();
    heap.mode = session.global.mode();
    heap.generational = heap.mode != GcMode::Incremental;
    walkObjects([&](Address object, bool finalizable) {
      if (!isScriptObject(object)) return true;
      heap.objects.push_back(imageOfObject(object));
      heap.objects.back().finalizable = finalizable;
      heap.objects.back().compiled = compiled_.contains(object);
      return heap.objects.size() < mostObjectsShown;
    });
    const std::optional<HeapChange> change = changeTo(heap);
    if (!change) return;

    heap.change = *change;
    heap.tally = counter_.tally();
    for (const ObjectImage& object : heap.objects) {
      if (counter_.isNew(blockOfObject(object.type, object.address)))
        heap.tally->made.push_back(object.address);
    }
    counter_.beginTally();
    heap.freed = std::exchange(freed_, {});
    heap.kilobytes = std::max(lua_gc(look.thread, LUA_GCCOUNT, 0), 0);
    countOthers(heap);
    look.report(heap);
    shown_ = std::move(heap);
    started_ = true;
  }

 private:
  std::optional<HeapChange> changeTo(const event::Heap& heap) const {
    if (!started_) return HeapChange::Allocated;
    if (counter_.tally().finalized > 0) return HeapChange::Finalized;
    if (counter_.tally().freed > 0) return HeapChange::Freed;
    if (heap.phase != shown_.phase || heap.mode != shown_.mode) return HeapChange::Advanced;
    if (heap.objects == shown_.objects) return std::nullopt;
    return isRecolored(heap) ? HeapChange::Recolored : HeapChange::Allocated;
  }

  bool isRecolored(const event::Heap& heap) const {
    return std::ranges::any_of(heap.objects, [&](const ObjectImage& now) {
      const auto before = std::ranges::find(shown_.objects, now.address, &ObjectImage::address);
      return before != shown_.objects.end() && *before != now;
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

  HeapCounter counter_;
  event::Heap shown_;
  std::vector<ObjectImage> freed_;
  std::unordered_set<Address> compiled_;
  bool started_ = false;
};

}  // namespace

std::unique_ptr<TopicRecorder> heapRecorder() { return std::make_unique<HeapRecorder>(); }

}  // namespace moonscope::worker
