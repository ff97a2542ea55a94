#include "core/record/worker/objects/graph_writer.h"

#include <algorithm>

#include "core/record/process/channel.h"
#include "core/record/worker/objects/objects.h"
#include "core/record/worker/session.h"

namespace moonscope::worker::objects {
namespace {

constexpr std::uint32_t mostMarkingSteps = 12;
// Each step of a marking is worked out anew from the graph, which must be quick.
constexpr std::uint64_t largestHeapMarked = 1U << 19U;
constexpr std::size_t mostTouched = 64;

// Such a collection is over before the script goes on, and leaves the state of the next one's
// start.
bool collectsInOneGo(GcMode mode) {
  return mode == GcMode::Minor ||
         (mode == GcMode::Major && linked.gc.majors == MajorCollections::InOneGo);
}

}  // namespace

void GraphWriter::onAllocation(Address block, std::size_t size, std::size_t typeHint,
                               bool isBuffer) {
  const bool mayBeObject = !linked.traits.tellsAllocatorTypes || typeHint >= LUA_TFUNCTION;
  if (mayBeObject)
    latest_ = {block, size, linked.traits.tellsAllocatorTypes && typeHint == LUA_TTHREAD, isBuffer};
}

void GraphWriter::addLatest() {
  session.identities.numbering().beforeHeapChanges(0);
  const auto [block, size, isThread, isBuffer] = std::exchange(latest_, {});
  if (block == 0 || tagOf(block).id == 0) return;
  const Address address = block + (isThread ? at::thread.extraSpace : 0);
  const Raw object{address,
                   load<std::uint8_t>(address + at::objectTag) & std::uint64_t{raw_tag::mask}};
  if (object.type() >= LUA_TFUNCTION && object.type() <= LUA_TTHREAD &&
      tagOf(block).role != Role::Prototype)
    mirror.add(object, size, {birthplace.source, birthplace.line, isBuffer});
}

void GraphWriter::beforeHeapChanges() {
  addLatest();
  if (session.global.white() == white_) return;
  white_ = session.global.white();
  marked_ = progressed_ = true;
  if (collection_) writeMarking();
}

void GraphWriter::onFree(Address block) {
  const Tag& tag = tagOf(block);
  if (tag.role == Role::Unknown) return;
  if (tag.role == Role::Prototype) return shapes.forget(block);
  finalizers.forget(block);
  if (tag.role == Role::Value) longStrings.onFree(block);
  if (tag.role == Role::Table && tag.duringScript) {
    if (!WatchedTables::isWatched(block)) return;
    next_.freed.push_back(Value::table(TableId{tag.id}));
    swept_ = true;
  } else if (const Mirrored* object = mirror.find(block)) {
    swept_ = swept_ || (!object->raw.isNil() && !object->facts.library);
    if (object == latestThread_) latestThread_ = nullptr;
    mirror.forget(block);
  }
}

void GraphWriter::touch(Raw object, LinkRole role) {
  if (!followsCollector_ || !colors_.areCurrent()) return;
  if (!touched_.empty() && touched_.back().first.bits == object.bits) return;
  if (touched_.size() == mostTouched) return noteRequest();
  touched_.emplace_back(object, role);
}

Mirrored& GraphWriter::mirrorOf(lua_State* thread) {
  const Raw raw{addressOf(thread), LUA_TTHREAD};
  if (latestThread_ == nullptr || latestThread_->raw.bits != raw.bits) {
    mirror.meet(raw);
    latestThread_ = mirror.find(raw);
  }
  return *latestThread_;
}

void GraphWriter::readPending(lua_State* thread) {
  addLatest();
  mirror.readPending(thread, [&](Mirrored& object) {
    if (object.raw.type() == LUA_TUSERDATA) finalizers.noteUserdata(object.raw.bits);
    if (object.raw.type() != LUA_TTHREAD || object.raw.bits == addressOf(thread)) return;
    mirror.noteClosed(object);
    stacks.read(object);
    stacks.commit(object);
  });
}

// C code can change an object in ways that no call of the API shows, but not unseen for long.
void GraphWriter::readEverything(lua_State* thread) {
  readPending(thread);
  std::vector<std::pair<Address, Mirrored*>> objects;
  for (auto& [block, object] : mirror.objects()) {
    if (!object.raw.isNil() && !object.raw.isTable()) objects.emplace_back(block, &object);
  }
  std::ranges::sort(objects);
  for (const auto& [block, object] : objects) {
    object->lowestChanged = 0;
    mirror.readLater(block);
    // An open upvalue can outlast its closures.
    for (const auto& [slot, upvalue] : object->openUpvalues) mirror.readLater(upvalue);
  }
  mirror.readRoots();
  readPending(thread);
}

void GraphWriter::beginFullCollection(lua_State* thread) {
  inFullCollection_ = true;
  if (followsCollector_)
    collection_ = {thread, slotOfFrame(RawThread{thread}, RawThread{thread}.frame()), site};
}

bool GraphWriter::endFullCollection() {
  inFullCollection_ = false;
  return !std::exchange(collection_, std::nullopt);
}

// From the allocator, before the first object is freed, or else at the next look.
void GraphWriter::writeMarking() {
  const FullCollection collection = *std::exchange(collection_, std::nullopt);
  const RawThread raw{collection.thread};
  // Finalizers left from the cycle before may have run since it began.
  if (slotOfFrame(raw, raw.frame()) == collection.frame) {
    stacks.read(mirrorOf(collection.thread));
    stacks.commit(mirrorOf(collection.thread));
  }
  Colors::Census census = colors_.takeCensus();
  std::vector<Value> freed = std::exchange(next_.freed, {});
  for (const Value object : freed) {
    if (!object.is(Kind::Upvalue)) census.dead.push_back({object, GcColor::Dead});
  }
  state_.phase = GcPhase::Mark;
  next_.otherColors = OtherColors::White;
  write({.change = ObjectChange::Whitened, .site = collection.site});
  const std::uint32_t parts = std::min(census.alive, mostMarkingSteps);
  for (std::uint32_t part = 0; part <= parts && state_.bytes <= largestHeapMarked; ++part) {
    next_.marking = {part, parts};
    write({.change = ObjectChange::Marking, .site = collection.site});
  }
  finalizers.afterMarking();
  next_.otherColors = OtherColors::Black;
  next_.colors = std::move(census.dead);
  write({.change = ObjectChange::Marked, .site = collection.site});
  next_.freed = std::move(freed);
}

void GraphWriter::catchUp(lua_State* thread) {
  beforeHeapChanges();
  session.observer.catchUp();
  readPending(thread);
  colors_.earn();
}

// Lua holds the collector back during a finalizer, which is no change of its threshold.
void GraphWriter::readState() {
  const RawGlobal& global = session.global;
  const GcMode mode = global.mode();
  state_ = {collectsInOneGo(mode) ? GcPhase::Pause : global.phase(), mode, global.bytes(),
            unhooked ? state_.threshold : global.threshold()};
}

std::vector<Highlight> GraphWriter::collectorSteps() {
  const CollectorState before = state_;
  readState();
  if (std::exchange(marked_, false)) finalizers.afterMarking();
  const std::vector<Value> finalized = finalizers.noteCalls();
  finalizers.noteNew();
  const bool advanced = state_.phase != before.phase || state_.mode != before.mode;
  const bool progressed = std::exchange(progressed_, false) || advanced || swept_ ||
                          state_.threshold != before.threshold || !finalized.empty();
  if (!progressed) return {};
  touched_.clear();
  const std::size_t known = next_.colors.size();
  const bool wasCurrent = colors_.areCurrent();
  if (followsCollector_) colors_.readAll();

  std::vector<Highlight> steps;
  if (std::exchange(swept_, false)) steps.push_back({ObjectChange::Swept});
  for (const Value object : finalized) steps.push_back({ObjectChange::Finalizing, object});
  const bool recolored = wasCurrent && next_.colors.size() > known;
  const bool rests = state_.phase == GcPhase::Pause && before.phase != GcPhase::Pause;
  // A full collection's end has a step of its own.
  if (followsCollector_ && !inFullCollection_ && (steps.empty() ? advanced || recolored : rests))
    steps.push_back({ObjectChange::Stepped});
  return steps;
}

void GraphWriter::writeBarrier() {
  for (const auto& [object, role] : touched_) {
    const std::optional<Coloring> now = colors_.read(object);
    // An object that gets a finalizer during a sweep turns white, which is no barrier.
    if (now && now->color != GcColor::White) write({ObjectChange::Barrier, now->object, {role}});
  }
  touched_.clear();
}

void GraphWriter::write(const Highlight& highlight, std::span<const SideChange> also) {
  const ObjectChange change = highlight.change;
  if (followsCollector_ && (change < ObjectChange::Whitened || change > ObjectChange::Marked))
    colors_.readAllIfUnread();
  next_.change = change;
  next_.subject = highlight.subject;
  next_.link = highlight.link;
  next_.previous = highlight.previous;
  next_.also.assign(also.begin(), also.end());
  next_.running = running;
  next_.collector = state_;
  if (change == ObjectChange::Swept) next_.collector.phase = GcPhase::Sweep;
  if (change == ObjectChange::Finalizing) next_.collector.phase = GcPhase::Finalize;
  channel.begin(
      {OperationKind::Observe, {}, highlight.site ? highlight.site : site, {}, {}, false});
  channel.add(next_);
  // The lists keep their memory.
  next_.marking.reset();
  next_.described.clear();
  next_.relinks.clear();
  next_.finalizers.clear();
  next_.copies.clear();
  next_.otherColors = OtherColors::Kept;
  next_.colors.clear();
  next_.freed.clear();
}

}  // namespace moonscope::worker::objects
