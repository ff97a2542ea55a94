#include "core/explain/objects/graph.h"

#include <fmt/core.h>

#include "core/explain/objects/reach.h"
#include "core/text/literal.h"

namespace moonscope {
namespace {

constexpr std::size_t longestName = 60;

// About a millisecond of searching.
constexpr std::uint64_t quickTableBytes = 3U << 20U;
constexpr std::uint64_t quickLinks = 20'000;
constexpr std::uint64_t quickNumbers = 1U << 18U;

}  // namespace

ObjectGraph::ObjectGraph(const Trace& trace, const World& world) : trace_(trace), world_(world) {}
ObjectGraph::~ObjectGraph() = default;

Value ObjectGraph::rootOf(LinkRole role) const {
  for (const ObjectLink& link : linksOf(theRoots)) {
    if (link.role == role) return link.target;
  }
  return {};
}

bool ObjectGraph::hasRoots() const { return !linksOf(theRoots).empty(); }
Value ObjectGraph::mainThread() const { return rootOf(LinkRole::MainThread); }
Value ObjectGraph::runningThread() const { return world_.objects().header().running; }
const CollectorState& ObjectGraph::collector() const { return world_.objects().header().collector; }

TableId ObjectGraph::globals() const {
  const Value table = rootOf(LinkRole::Globals);
  return table.is(Kind::Table) ? table.asTable() : TableId{};
}

bool ObjectGraph::has(Value object) const {
  if (object.is(Kind::Table) && world_.find(object.asTable()) != nullptr) return true;
  return isNodeKind(object.kind()) && world_.objects().states()[object].exists;
}

bool ObjectGraph::isLibrary(Value object) const {
  const ObjectState& state = world_.objects().states()[object];
  if (object.is(Kind::Table)) return state.library || trace_.table(object.asTable()).library;
  return state.library || (object.is(Kind::CFunction) && !state.exists && state.bytes == 0);
}

bool ObjectGraph::isColored(Value object) const {
  return !object.is(Kind::Upvalue) && has(object) && !isLibrary(object);
}

std::uint32_t ObjectGraph::objectCount() const {
  std::uint32_t count = world_.tableCount() + world_.objects().header().objects;
  for (const TableId table : trace_.libraryTables) count -= world_.find(table) != nullptr ? 1 : 0;
  return count;
}

void ObjectGraph::forEachObject(const std::function<void(Value)>& visit) const {
  world_.forEachTable([&](TableId table) { visit(Value::table(table)); });
  world_.objects().states().forEach([&](Value object, const ObjectState& state) {
    if (state.exists && (!object.is(Kind::Table) || world_.find(object.asTable()) == nullptr))
      visit(object);
  });
}

std::span<const ObjectLink> ObjectGraph::linksOf(Value object) const {
  return world_.objects().linksOf(object);
}

Weakness ObjectGraph::weaknessOf(Value object) const {
  const TableState* table = object.is(Kind::Table) ? world_.find(object.asTable()) : nullptr;
  if (table == nullptr || !table->metatable) return Weakness::None;
  const auto [known, isNew] = weaknesses_.try_emplace(table->metatable.value);
  if (isNew) known->second = weaknessUnder(world_.find(table->metatable), trace_.strings);
  return known->second;
}

bool ObjectGraph::visitEntries(const TableState& table, Weakness weakness,
                               const std::function<bool(const Reference&)>& visit) const {
  const bool weakKeys = hasWeakKeys(weakness);
  const bool weakValues = hasWeakValues(weakness);
  const bool ephemeron = weakness == Weakness::Keys && rulesFor(trace_.info.version).hasEphemerons;
  for (std::uint32_t position = 0; position < table.places(); ++position) {
    const Place place = table.placeAt(position);
    const Value value = table.valueAt(place);
    if (value.isNil()) continue;
    const Value key = table.keyAt(place);
    const bool keyIsObject = has(key);
    if (keyIsObject &&
        !visit({{LinkRole::Key, key, key}, weakKeys ? Strength::Weak : Strength::Strong})) {
      return false;
    }
    const Strength strength = weakValues && has(value)   ? Strength::Weak
                              : ephemeron && keyIsObject ? Strength::WhileKeyLives
                                                         : Strength::Strong;
    if (!visit({{LinkRole::Entry, key, value}, strength})) return false;
  }
  return true;
}

void ObjectGraph::forEachReference(Value object,
                                   const std::function<bool(const Reference&)>& visit) const {
  if (const TableState* table = object.is(Kind::Table) ? world_.find(object.asTable()) : nullptr) {
    if (visitEntries(*table, weaknessOf(object), visit) && table->metatable)
      visit({{LinkRole::Metatable, {}, Value::table(table->metatable)}});
    return;
  }
  for (ObjectLink link : linksOf(object)) {
    if (link.role == LinkRole::Open && link.name.is(Kind::Integer)) {
      const std::span<const ObjectLink> cells = linksOf(link.target);
      const std::uint64_t slot = link.name.bits();
      link = {LinkRole::Open, link.target, slot < cells.size() ? cells[slot].target : Value{}};
    }
    if (!visit({link})) return;
  }
}

std::string ObjectGraph::shortNameOf(Value object) const {
  const Value name = world_.objects().states()[object].name;
  return name.is(Kind::String) ? displayable(trace_.strings[name.asString()].substr(0, longestName))
                               : literal(trace_, object);
}

std::string ObjectGraph::nameOf(Value object) const {
  const std::string numbered = literal(trace_, object);
  const std::string name = shortNameOf(object);
  return name == numbered ? name : fmt::format("{} ({})", name, numbered);
}

std::uint64_t ObjectGraph::bytesOf(Value object) const {
  const TableState* table = object.is(Kind::Table) ? world_.find(object.asTable()) : nullptr;
  return table != nullptr ? trace_.bytesOf(table->shape())
                          : world_.objects().states()[object].bytes;
}

std::uint32_t ObjectGraph::lineOf(Value object) const {
  if (isLibrary(object)) return 0;
  if (!object.is(Kind::Table)) return world_.objects().states()[object].line;
  const SiteId site = trace_.table(object.asTable()).site;
  return site ? trace_.site(site).line : 0;
}

SourceId ObjectGraph::sourceOf(Value object) const {
  if (!object.is(Kind::Table)) {
    const SourceId source = world_.objects().states()[object].source;
    return source.value < trace_.sources.size() ? source : SourceId{0};
  }
  const SiteId site = trace_.table(object.asTable()).site;
  return site ? trace_.site(site).source : SourceId{0};
}

bool ObjectGraph::wasFreed(Value object) const {
  if (object.is(Kind::Table))
    return trace_.table(object.asTable()).isFreedBy(world_.objects().header().step);
  return !has(object) && world_.objects().states()[object].bytes != 0;
}

bool ObjectGraph::hasLostItsGcField(Value object) const {
  Value metatable;
  forEachReference(object, [&](const Reference& reference) {
    if (reference.role == LinkRole::Metatable) metatable = reference.target;
    return true;
  });
  bool found = isLibrary(metatable) || !has(object);
  if (metatable.is(Kind::Table)) {
    forEachReference(metatable, [&](const Reference& field) {
      found =
          found || (field.name.is(Kind::String) && trace_.strings[field.name.asString()] == "__gc");
      return !found;
    });
  }
  return !found;
}

Finalizer ObjectGraph::finalizerOf(Value object) const {
  return world_.objects().marks()[object].finalizer;
}

std::optional<GcColor> ObjectGraph::colorOf(Value object) const {
  if (!isColored(object)) return std::nullopt;
  const HeapHeader& header = world_.objects().header();
  if (header.marking) return reach().colorAt(*header.marking, object);
  const ObjectMarks& marks = world_.objects().marks()[object];
  if (marks.epoch == header.epoch) return marks.color;
  if (header.otherColors == OtherColors::Unread) return std::nullopt;
  return header.otherColors == OtherColors::Black ? GcColor::Black : GcColor::White;
}

// A full collection has no use for ages, and sets them all anew.
std::optional<GcAge> ObjectGraph::ageOf(Value object) const {
  const HeapHeader& header = world_.objects().header();
  if (header.collector.mode != GcMode::Minor || header.collector.phase == GcPhase::Mark ||
      !colorOf(object)) {
    return std::nullopt;
  }
  const ObjectMarks& marks = world_.objects().marks()[object];
  return marks.epoch == header.epoch ? marks.age : GcAge::New;
}

bool ObjectGraph::colorsAreComputed() const {
  return world_.objects().header().marking.has_value();
}

const Reach& ObjectGraph::reach() const {
  if (!reach_) reach_ = std::make_unique<Reach>(*this);
  return *reach_;
}

bool ObjectGraph::isQuickToSearch() const {
  const ObjectStates& objects = world_.objects();
  return hasRoots() && world_.bytes() <= quickTableBytes &&
         objects.header().objects + objects.header().links <= quickLinks &&
         world_.tableIds() + objects.states().extent() <= quickNumbers;
}

}  // namespace moonscope
