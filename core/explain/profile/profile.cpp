#include "core/explain/profile/profile.h"

#include <algorithm>
#include <functional>
#include <map>

#include "core/base/stopping.h"
#include "core/explain/profile/findings.h"
#include "core/text/literal.h"

namespace moonscope {
namespace {

constexpr std::uint32_t fewestPlacesStranded = 64;

void addSurvivor(SiteTables& made, LuaVersion version, TableId id, const TableState& table) {
  const std::uint64_t held = tableBytes(version, table.array.size(), table.nodes.size());
  const std::uint64_t empty = held - tableBytes(version, table.liveSlots, table.liveNodes);
  made.bytesHeld += held;
  made.bytesEmpty += empty;
  if (table.places() < fewestPlacesStranded || table.liveKeys() > table.places() / 8) return;
  made.bytesStranded += empty;
  if (empty > made.mostStranded) {
    made.mostStranded = empty;
    made.emptiest = id;
  }
}

void addChains(std::vector<std::uint64_t>& histogram, const TableState& table,
               std::vector<std::uint32_t>& keysByHome) {
  keysByHome.assign(table.nodes.size(), 0);
  for (std::uint32_t index = 0; index < table.nodes.size(); ++index) {
    if (table.nodes[index].isLive()) ++keysByHome[table.nodes[index].home.value];
  }
  for (const std::uint32_t keys : keysByHome) {
    if (keys >= histogram.size()) histogram.resize(keys + 1);
    ++histogram[keys];
  }
}

// Several sites share a line when it calls library functions.
class Rows {
 public:
  explicit Rows(const Trace& trace) : trace_(trace) {}

  ProfileRow& add(SiteId id, const Costs& costs, const SiteTables& made) {
    const Site& site = trace_.site(id);
    ProfileRow& row = rows_[{site.source, site.line}];
    row.source = site.source;
    row.line = site.line;
    row.costs.add(costs);
    row.bytesHeld += made.bytesHeld;
    row.bytesEmpty += made.bytesEmpty;
    return row;
  }

  std::vector<ProfileRow> costliestFirst() const {
    std::vector<ProfileRow> rows;
    for (const auto& entry : rows_) rows.push_back(entry.second);
    std::ranges::stable_sort(rows, std::greater{},
                             [](const ProfileRow& row) { return heatOf(row.costs); });
    return rows;
  }

 private:
  const Trace& trace_;
  std::map<std::pair<SourceId, std::uint32_t>, ProfileRow> rows_;
};

std::vector<ProfileRow> rowsByLine(const Trace& trace,
                                   const std::vector<SiteTables>& tablesBySite) {
  Rows rows{trace};
  for (std::uint32_t site = 0; site < trace.siteNotes.size(); ++site) {
    const Costs& costs = trace.siteCosts[site];
    const SiteNotes& notes = trace.siteNotes[site];
    if (costs.operations == 0) continue;
    ProfileRow& row = rows.add(SiteId{site}, costs, tablesBySite[site]);
    if (costs.rehashes > 0) {
      const bool onlyRehashes = row.costs.rehashes == costs.rehashes;
      row.step = onlyRehashes ? notes.lastRehash : std::max(row.step, notes.lastRehash);
    } else if (row.step == Step{}) {
      row.step = notes.firstOperation;
    }
  }
  return rows.costliestFirst();
}

std::vector<ProfileRow> rowsByCreator(const Trace& trace,
                                      const std::vector<SiteTables>& tablesBySite) {
  Rows rows{trace};
  for (std::uint32_t site = 0; site < tablesBySite.size(); ++site) {
    const SiteTables& made = tablesBySite[site];
    if (!made.first) continue;
    ProfileRow& row = rows.add(SiteId{site}, made.costs, made);
    if (!row.name.empty()) continue;
    row.name = tableName(trace, made.first);
    row.step = trace.table(made.first).created;
  }
  return rows.costliestFirst();
}

}  // namespace

std::array<Figure, 9> figuresOf(const ProfileRow& row) {
  const Costs& costs = row.costs;
  return {{{"tables", costs.tablesMade},
           {"operations", costs.operations},
           {"collisions", costs.collisions},
           {"relocations", costs.relocations},
           {"rehashes", costs.rehashes},
           {"moved", costs.moved},
           {"longest_chain", costs.longestWalk},
           {"bytes_held", row.bytesHeld},
           {"bytes_empty", row.bytesEmpty}}};
}

// Rough times, with a plain read or write as 1.
std::uint64_t heatOf(const Costs& costs) {
  return costs.operations + 2ULL * costs.collisions + 2ULL * costs.relocations +
         2ULL * costs.moved + 8ULL * costs.tablesMade + 16ULL * costs.rehashes;
}

Profile profileOf(const SharedTrace& trace, const Text& text, const std::stop_token& stop) {
  Profile profile;
  const World& atEnd = trace->checkpoints.back().world;
  std::vector<SiteTables> tablesBySite(trace->sites.size());
  std::vector<std::uint32_t> scratch;
  for (const TableId id : trace->scriptTables) {
    if (isStopped(stop)) return profile;
    const TableInfo& info = trace->table(id);
    SiteTables& made = tablesBySite[info.site.value];
    made.costs.add(info.costs);
    if (!made.first) made.first = id;
    if (info.freed != Step{}) continue;
    addSurvivor(made, trace->info.version, id, *atEnd.find(id));
    addChains(profile.chainLengths, *atEnd.find(id), scratch);
  }

  profile.total.costs = trace->totals;
  for (const SiteTables& made : tablesBySite) {
    profile.total.bytesHeld += made.bytesHeld;
    profile.total.bytesEmpty += made.bytesEmpty;
  }
  profile.byLine = rowsByLine(*trace, tablesBySite);
  profile.byCreator = rowsByCreator(*trace, tablesBySite);
  profile.findings = findingsOf(trace, tablesBySite, text, stop);
  return profile;
}

}  // namespace moonscope
