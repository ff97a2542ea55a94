#include "core/trace/indexer.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/model/standard_functions.h"
#include "core/trace/store/chunk.h"
#include "core/trace/well_formed.h"

namespace moonscope {
namespace {

// A seek replays from the checkpoint before it, and a checkpoint keeps a copy of what changes
// after it. Tying their distance to that copy's size keeps memory in proportion to the events.
constexpr std::uint32_t fewestEventsPerCheckpoint = 1U << 18U;
constexpr std::uint32_t checkpointBytesPerEvent = 40;
constexpr double widestSpacing = 16;
constexpr std::uint32_t mostSites = 1U << 24U;
// Far more than modules have. A script can make C closures without end.
constexpr std::size_t mostFunctionFields = 4096;
// A step of the graph takes about as long to replay as this many more steps on a table.
constexpr std::uint32_t graphStepWeight = 6;

bool isStepOf(Topic topic, const event::Objects& objects) {
  const ObjectChange change = objects.change;
  if (topic == Topic::Gc) return true;
  if (topic == Topic::Objects)
    return !isCollectors(change) || change == ObjectChange::Swept ||
           change == ObjectChange::Finalizing;
  return isAboutClosures(change) ||
         std::ranges::any_of(objects.freed, [](Value each) { return each.is(Kind::LuaFunction); });
}

}  // namespace

TableInfo& infoOf(Trace& trace, TableId id) {
  require(id.value < largestCount, "a table id is missing or above 2^28");
  if (id.value >= trace.tableInfos.size()) [[unlikely]] {
    // Whole pages, so that growing never moves an entry.
    trace.tableInfos.resize(
        std::max(std::bit_ceil(id.value + 1), PagedVector<TableInfo>::pageSize));
  }
  return trace.tableInfos.edit(id.value);
}

[[gnu::flatten]] void Indexer::addChunk(std::string_view bytes) {
  const std::uint64_t distance = std::max<std::uint64_t>(
      fewestEventsPerCheckpoint,
      (world_.unsharedBytes() - unsharedAtCheckpoint_) / checkpointBytesPerEvent);
  if (trace_.checkpoints.empty() || sinceCheckpoint_ >= distance * spacing_) {
    unsharedAtCheckpoint_ = world_.unsharedBytes();
    trace_.checkpoints.push_back({trace_.events.chunkCount(), world_});
    sinceCheckpoint_ = 0;
  }
  ChunkSummary summary{step_, 0, 0, operations_, operation_, operationStart_};
  const std::uint64_t edits = world_.edits();
  summary.scriptEventsBefore = scriptEvents_;
  readChunk(
      bytes, [this](const Operation& operation) { begin(operation); },
      [this](const auto& event) { onEvent(event); });
  summary.events = step_.number - summary.before.number;
  sinceCheckpoint_ += summary.events;
  summary.scriptEvents = scriptEvents_ - summary.scriptEventsBefore;
  summary.changesTables = world_.edits() != edits;
  if (summary.events > 0) trace_.events.add(summary, bytes);
}

bool Indexer::thinCheckpoints() {
  std::vector<Checkpoint>& checkpoints = trace_.checkpoints;
  if (checkpoints.size() <= 1) return false;
  // Every third goes, and never the first.
  std::vector<Checkpoint> kept;
  for (std::size_t at = 0; at < checkpoints.size(); ++at) {
    if (at % 3 != 1) kept.push_back(std::move(checkpoints[at]));
  }
  checkpoints = std::move(kept);
  spacing_ = std::min(spacing_ * 1.5, widestSpacing);
  return true;
}

void Indexer::finish() {
  trace_.checkpoints.push_back({trace_.events.chunkCount(), std::move(world_)});
  for (const Costs& site : trace_.siteCosts) trace_.totals.add(site);
}

inline void Indexer::begin(const Operation& operation) {
  if (operation.site.value >= trace_.siteCosts.size()) [[unlikely]] {
    require(operation.site.value < mostSites, "its operation has no site");
    trace_.siteCosts.resize(operation.site.value + 1);
    trace_.siteNotes.resize(operation.site.value + 1);
  }
  siteCosts_ = &trace_.siteCosts[operation.site.value];
  const bool onTable = operation.table || operation.kind != OperationKind::Observe;
  info_ = onTable ? &infoOf(trace_, operation.table) : nullptr;
  operation_ = operation;
  operationStart_ = step_.next();
  ++operations_;
  walk_ = 0;
  if (siteCosts_->operations == 0 && onTable) [[unlikely]]
    siteNotes().firstOperation = operationStart_;
  if (operation.kind < OperationKind::Observe) count(&Costs::operations);
}

template <TopicEvent E>
void Indexer::onEvent(const E& event) {
  require(operations_ > 0 && !operation_.table, "it must be observed on no table");
  require(isWellFormed(event), "its parts do not fit together");
  world_.apply({}, step_.next(), event);
  note(event);
  step_ = step_.next();
  trace_.stepsOnNoTable.push_back(step_);
  if constexpr (std::is_same_v<E, event::Objects>) {
    noteGraphStep(event);
  } else {
    trace_.topicSteps[ordinal(E::topic)].push_back(step_);
    trace_.info.topics.add(E::topic);
  }
}

void Indexer::noteGraphStep(const event::Objects& objects) {
  for (const Topic topic : allTopics) {
    if (showsGraph(topic) && isStepOf(topic, objects))
      trace_.topicSteps[ordinal(topic)].push_back(step_);
  }
  sinceCheckpoint_ += graphStepWeight;
}

template <class E>
inline void Indexer::onEvent(const E& event) {
  require(info_ != nullptr, "it belongs to no operation on a table");
  if constexpr (!std::is_same_v<E, event::Create> && !std::is_same_v<E, event::Snapshot>) {
    require(info_->created != Step{} && info_->freed == Step{},
            "its table does not exist at this step");
  }
  world_.apply(operation_.table, step_.next(), event);
  note(event);
  step_ = step_.next();
  scriptEvents_ += info_->library ? 0 : 1;
}

inline const TableState& Indexer::table() const { return *world_.find(operation_.table); }

inline void Indexer::count(std::uint32_t Costs::*cost, std::uint32_t amount) {
  siteCosts_->*cost += amount;
  info_->costs.*cost += amount;
}

void Indexer::count(Symptom symptom, Step step) {
  if (info_->library || step == Step{}) return;
  Tally& tally = trace_.siteNotes[info_->site.value].symptoms[ordinal(symptom)];
  tally = {tally.count + 1, step};
}

inline SiteNotes& Indexer::siteNotes() { return trace_.siteNotes[operation_.site.value]; }

void Indexer::noteClearing() {
  ++trace_.adopted;
  if (!info_->library) trace_.clearings.push_back(step_.next());
}

// Only the value stored tells a new entry from a key that merely takes a node.
void Indexer::noteRehashEnd(Value stored) {
  const OpenRehash rehash = *std::exchange(rehash_, std::nullopt);
  if (operation_.value.isNil()) count(Symptom::NilRehash, table().lastCensus);
  if (stored.isNil()) return;
  count(Symptom::FieldRehash, rehash.forField);
  count(Symptom::IdleRehash, rehash.idle);
}

void Indexer::noteBirth() {
  require(info_->created == Step{}, "it creates a table again");
  info_->created = step_.next();
  info_->site = operation_.site;
  (info_->library ? trace_.libraryTables : trace_.scriptTables).push_back(operation_.table);
}

[[gnu::noinline]] void Indexer::noteFunctionField(Value key, Value function) {
  if (!key.is(Kind::String) || standardNameOf(function) || info_->library ||
      trace_.functionFields.size() == mostFunctionFields)
    return;
  trace_.functionFields.try_emplace(function.bits(),
                                    FunctionField{operation_.table, key.asString()});
}

inline void Indexer::noteHeld(Value key, Value value) {
  if (value.is(Kind::CFunction)) [[unlikely]]
    noteFunctionField(key, value);
  if (!value.is(Kind::Table) || value.asTable() == operation_.table) return;
  TableInfo& held = infoOf(trace_, value.asTable());
  if (held.holder) return;
  held.holder = operation_.table;
  held.holderKey = key;
}

inline void Indexer::requireEntry(Place place, Value value) const {
  require(table().has(place), "it names a place outside the table");
  require(table().valueAt(place) == value, "its value is not what the table holds");
}

void Indexer::note(const event::Create& /*create*/) {
  noteBirth();
  count(&Costs::tablesMade);
}

void Indexer::note(const event::Snapshot& snapshot) {
  const bool preexisting = snapshot.cause == SnapshotCause::Preexisting;
  require(info_->freed == Step{}, "its table does not exist at this step");
  if (info_->created == Step{}) {
    info_->library = preexisting;
    noteBirth();
  }
  if (!preexisting && snapshot.cause != SnapshotCause::Mismatch) ++trace_.adopted;
}

inline void Indexer::note(const event::MainPosition& position) {
  require(position.node.value < table().nodes.size() && position.modulus > 0,
          "it names a node outside the hash part");
}

inline void Indexer::note(const event::Probe& probe) {
  require(probe.node.value < table().nodes.size(), "it names a node outside the hash part");
  noteChainNode();
}

inline void Indexer::noteChainNode() {
  ++walk_;
  if (walk_ > siteCosts_->longestWalk) [[unlikely]] {
    siteCosts_->longestWalk = walk_;
    siteNotes().longestWalk = step_.next();
  }
  info_->costs.longestWalk = std::max(info_->costs.longestWalk, walk_);
}

inline void Indexer::note(const event::Read& read) {
  requireEntry(read.place, read.value);
  if (!read.place.inArray()) noteChainNode();
}

inline void Indexer::note(const event::Write& write) {
  if (!write.place.inArray()) {
    noteChainNode();
    if (write.value.isNil() && !write.previous.isNil()) count(Symptom::Deletion, step_.next());
  } else if (rehash_) [[unlikely]] {
    noteRehashEnd(write.value);
  }
  if (write.value.is(Kind::Table) || write.value.is(Kind::CFunction))
    noteHeld(table().keyAt(write.place), write.value);
}

inline void Indexer::note(const event::Insert& insert) {
  noteHeld(insert.key, insert.value);
  // A key that is chained behind another lengthens the chain that its lookup has just walked.
  const bool rehashed = table().lastCensus >= operationStart_ || table().isResizing();
  if (!rehashed && (insert.node != insert.home || walk_ == 0)) noteChainNode();
  if (table().isResizing()) return;
  if (rehash_) noteRehashEnd(insert.value);
  if (!insert.key.is(Kind::Integer) || insert.value.isNil()) return;
  SiteNotes& notes = trace_.siteNotes[info_->site.value];
  const std::uint64_t key = insert.key.bits();
  const std::uint64_t last = std::exchange(notes.lastInserted, key);
  const bool sameTable = std::exchange(notes.lastInsertedIn, operation_.table) == operation_.table;
  if (sameTable && (key == last + 1 || key == last - 1))
    count(Symptom::ListKeyInHash, step_.next());
}

void Indexer::note(const event::Collision& collision) {
  require(table().has(Place::at(collision.node)) &&
              table()[collision.node].key == collision.occupant &&
              table().has(Place::at(collision.occupantHome)),
          "its occupant is not what the node holds");
  trace_.marks[ordinal(Mark::Collision)].push_back(step_.next());
  count(&Costs::collisions);
}

void Indexer::note(const event::Relocate& /*relocate*/) {
  trace_.marks[ordinal(Mark::Relocation)].push_back(step_.next());
  count(&Costs::relocations);
}

void Indexer::note(const event::Census& census) {
  require(census.bins.size() <= 32, "it has more than 32 bins");
  trace_.marks[ordinal(Mark::Rehash)].push_back(step_.next());
  count(&Costs::rehashes);
  siteNotes().lastRehash = step_.next();
  rehash_ = OpenRehash{census.key.is(Kind::String) ? step_.next() : Step{}, {}};
}

void Indexer::note(const event::Decide& decision) {
  if (rehash_ && decision.arraySize <= table().array.size() &&
      decision.nodeCount <= table().nodes.size() &&
      decision.hashKeys > decision.nodeCount / 4 * 3) {
    rehash_->idle = step_.next();
  }
}

inline void Indexer::note(const event::Border& border) {
  const TableState& state = table();
  if (state.liveSlots != std::min<std::int64_t>(border.length, state.array.size())) {
    count(Symptom::LengthWithHoles, step_.next());
  }
}

void Indexer::note(const event::Release& release) { count(&Costs::moved, release.moved); }

void Indexer::note(const event::Resume& resume) {
  require(resume.node.value < table().nodes.size(), "it names a node outside the hash part");
}

void Indexer::note(const event::ClearWeak& clear) {
  noteClearing();
  for (const Topic topic : {Topic::Objects, Topic::Gc}) {
    std::vector<Step>& steps = trace_.topicSteps[ordinal(topic)];
    if (!steps.empty() && !info_->library) steps.push_back(step_.next());
  }
  if (!clear.place.inArray()) count(Symptom::Deletion, step_.next());
  // One observation clears many entries under one metatable.
  if (std::exchange(weaknessReadIn_, operations_) == operations_) return;
  const Weakness weakness = weaknessUnder(world_.find(table().metatable), trace_.strings);
  std::vector<WeaknessChange>& changes = trace_.siteNotes[info_->site.value].weaknesses;
  if (changes.empty() || changes.back().weakness != weakness) {
    changes.push_back({step_.next(), weakness});
  }
}

inline void Indexer::note(const event::Stack& stack) {
  if (!stack.prototypes) return;
  const std::size_t count = trace_.prototypes.size() + stack.prototypes->size();
  for (const PrototypeImage& each : *stack.prototypes) {
    require(each.id.value == trace_.prototypes.size() && isWellFormed(each, count),
            "a function's listing does not fit together");
    trace_.prototypes.push_back(each);
  }
}

void Indexer::note(const event::SetMetatable& set) {
  if (set.metatable) infoOf(trace_, set.metatable).isMetatable = true;
}

// Only this shows the metatable of an object that is no table.
inline void Indexer::note(const event::Consult& consult) {
  if (consult.metatable == operation_.table) info_->isMetatable = true;
}

void Indexer::note(const event::Visit& visit) { requireEntry(visit.place, visit.value); }
void Indexer::note(const event::KillKey& /*kill*/) { noteClearing(); }
void Indexer::note(const event::Free& /*free*/) { info_->freed = step_.next(); }
void Indexer::note(const event::Mismatch& /*mismatch*/) { ++trace_.mismatches; }

}  // namespace moonscope
