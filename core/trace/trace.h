// A finished run. It never changes, so any number of threads can read and replay it.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "core/model/string_pool.h"
#include "core/trace/costs.h"
#include "core/trace/run_info.h"
#include "core/trace/state/world.h"
#include "core/trace/store/event_store.h"
#include "core/trace/table_names.h"

namespace moonscope {

// What the timeline marks: a Census, a Collision and a Relocate event.
enum class Mark : std::uint8_t { Rehash, Collision, Relocation };
inline constexpr std::array allMarks{Mark::Rehash, Mark::Collision, Mark::Relocation};

struct TableInfo {
  bool isFreedBy(Step step) const { return freed != Step{} && freed <= step; }

  Step created;  // 0 for a table that is only ever seen as a value
  Step freed;    // 0 if it lasts to the end
  SiteId site;
  bool library = false;  // older than the script
  bool isMetatable = false;
  // Its first and best variable; without one, the table and key that first held it.
  Scope scope = Scope::Parameter;
  StringId name;
  TableId holder;
  Value holderKey;
  Costs costs;
};

// The first field that held a C function.
struct FunctionField {
  TableId holder;
  StringId key;
};

struct Checkpoint {
  std::size_t chunk = 0;  // the state before this chunk
  World world;
};

struct Trace {
  Step lastStep() const { return events.lastStep(); }
  // No table at all, as in the events of other topics, counts as a library's.
  const TableInfo& table(TableId id) const;
  const Site& site(SiteId id) const { return sites.at(id.value); }
  const Source& source(SourceId id) const { return sources.at(id.value); }
  const Source& script() const { return sources.at(0); }
  // Null if the trace has none by that id.
  const PrototypeImage* prototype(PrototypeId id) const {
    return id.value < prototypes.size() ? &prototypes[id.value] : nullptr;
  }
  std::uint64_t bytesOf(const TableShape& shape) const {
    return tableBytes(info.version, shape.arraySize, shape.nodeCount);
  }
  std::string_view textOf(const Output& output) const {
    return std::string_view{outputText}.substr(output.offset, output.length);
  }

  // The table that a variable held last, up to `step`. A global goes before a local of the same
  // name, and both before a library's. A parameter counts only if no variable has its name.
  std::optional<TableId> findTable(std::string_view variable, Step step) const;

  RunInfo info;
  Outcome outcome;
  std::vector<Source> sources;
  std::vector<Site> sites;
  StringPool strings;
  std::vector<Output> outputs;
  std::string outputText;
  std::vector<Binding> bindings;
  EventStore events;

  // Derived from the events as they arrive.
  std::vector<TableId> scriptTables;  // in order of creation
  std::vector<TableId> libraryTables;
  PagedVector<TableInfo> tableInfos;
  TableNames names;
  std::map<std::uint64_t, FunctionField> functionFields;  // by C function; no standard ones
  std::array<std::vector<Step>, allMarks.size()> marks;   // by ordinal(Mark); library tables too
  // What each view shows, by ordinal(Topic); none for Tables.
  std::array<std::vector<Step>, allTopics.size()> topicSteps;
  std::vector<Step> stepsOnNoTable;
  std::vector<PrototypeImage> prototypes;  // of the stack's events, by id
  std::vector<Step> clearings;             // ClearWeak and KillKey events on the script's tables
  std::vector<Costs> siteCosts;
  std::vector<SiteNotes> siteNotes;  // may be shorter than sites
  Costs totals;
  std::uint32_t adopted = 0;
  std::uint32_t mismatches = 0;
  std::vector<Checkpoint> checkpoints;  // the last is the final state
  std::uint64_t bytes = 0;              // about what all this takes
};

using SharedTrace = std::shared_ptr<const Trace>;

}  // namespace moonscope
