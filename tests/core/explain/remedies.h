// For each finding, a script that earns it and the same script after taking the remedy's advice.
#pragma once

#include <string_view>
#include <vector>

#include "core/explain/profile/profile.h"

namespace moonscope::test {

using Measure = std::uint64_t (*)(const Profile&);
inline std::uint64_t rehashesIn(const Profile& profile) { return profile.total.costs.rehashes; }
inline std::uint64_t longestWalkIn(const Profile& profile) {
  return profile.total.costs.longestWalk;
}
inline std::uint64_t bytesEmptyIn(const Profile& profile) { return profile.total.bytesEmpty; }
inline std::uint64_t findingsIn(const Profile& profile) { return profile.findings.size(); }
inline std::uint64_t movedOrHeldIn(const Profile& profile) {
  return profile.total.costs.moved + profile.total.bytesHeld;
}

struct Remedy {
  FindingKind kind;
  std::string_view advice;  // words of the finding's remedy
  Measure measure;
  std::string_view before;
  std::string_view after;
  LuaVersion from = LuaVersion::Lua51;
  LuaVersion to = LuaVersion::Lua55;
};

inline const std::vector<Remedy>& remedies() {
  using enum FindingKind;
  using enum LuaVersion;
  constexpr std::string_view records = "for i = 1, 50 do local p = {} p.x = 1 p.y = 2 p.z = 3 end";
  constexpr std::string_view cache = R"(local t = {}
for n = 1, 1500 do t["k" .. n] = true if n > 100 then t["k" .. n - 100] = nil end end)";
  constexpr std::string_view backwards = "local t = {} for i = 200, 1, -1 do t[i] = i end";
  constexpr std::string_view emptied = R"(t = {} for i = 1, 1000 do t[i] = i end
for i = 1, 1000 do t[i] = nil end collectgarbage())";
  constexpr std::string_view sharded = "local t = {} for i = 1, 64 do t[i * 64 * 63] = i end";
  constexpr std::string_view holes = "local t = {1, nil, 3} print(#t)";
  static const std::vector<Remedy> all{
      {GrownRecords, "{x = nil, y = nil, z = nil, …}", rehashesIn, records,
       "for i = 1, 50 do local p = {x = nil, y = nil, z = nil} p.x = 1 p.y = 2 p.z = 3 end"},
      {GrownRecords, "table.create(0, n)", rehashesIn, records,
       "for i = 1, 50 do local p = table.create(0, 3) p.x = 1 p.y = 2 p.z = 3 end", Lua55},
      {Churn, "i % n + 1", rehashesIn, cache,
       "local t = {} for n = 0, 1499 do t[n % 100 + 1] = true end"},
      {Churn, "a few more than 128 keys", rehashesIn, cache, R"(local t = {}
for n = 1, 1500 do t["k" .. n] = true if n > 132 then t["k" .. n - 132] = nil end end)"},
      {NilStores, "if v ~= nil or t[k] ~= nil then t[k] = v end", rehashesIn,
       "local t, from = {}, {} for i = 1, 1000 do t[i * 1000] = i end\n"
       "for i = 1, 4000 do t[-i] = from[-i] end",
       "local t, from = {}, {} for i = 1, 1000 do t[i * 1000] = i end\n"
       "for i = 1, 4000 do local k, v = -i, from[-i] if v ~= nil or t[k] ~= nil then t[k] = v end "
       "end",
       Lua51, Lua53},
      {LongChain, "Number the keys", longestWalkIn, R"(local t, all, n = {}, {}, 0
while n < 60 do
  local key = {} all[#all + 1] = key
  if tonumber(tostring(key):match('%x+$'):sub(-8), 16) % 63 == 0 then n = n + 1 t[key] = n end
end)",
       "local t = {} for n = 1, 60 do local key = {id = n} t[key.id] = n end"},
      {LongChain, "their common step", longestWalkIn, sharded,
       "local t = {} for i = 1, 64 do t[i * 64 * 63 // (64 * 63)] = i end", Lua53},
      {LongChain, "tostring(key)", longestWalkIn, sharded,
       "local t = {} for i = 1, 64 do t[tostring(i * 64 * 63)] = i end", Lua53},
      {LongChain, "%.17g", longestWalkIn,
       "local t = {} for i = 1, 64 do t[0.5 + i * 2^-45] = i end",
       "local t = {} for i = 1, 64 do t[string.format('%.17g', 0.5 + i * 2^-45)] = i end", Lua53},
      {LongChain, "under 32 bytes", longestWalkIn,
       "local t = {} for n = 10, 73 do t[('h'):rep(61) .. n .. ('t'):rep(68)] = n end",
       "local t = {} for n = 10, 73 do t[n .. ''] = n end", Lua51, Lua53},
      {EmptiedTable, "new table", bytesEmptyIn, emptied, R"(t = {} for i = 1, 1000 do t[i] = i end
for i = 1, 1000 do t[i] = nil end t = {} collectgarbage())"},
      {ListInHash, "ascending order", movedOrHeldIn, backwards,
       "local t = {} for i = 1, 200 do t[i] = i end"},
      {ListInHash, "set 1 to n to false", movedOrHeldIn, backwards,
       "local t = {} for i = 1, 200 do t[i] = false end for i = 200, 1, -1 do t[i] = i end", Lua51,
       Lua54},
      {ListInHash, "table.create(n)", movedOrHeldIn, backwards,
       "local t = table.create(200) for i = 200, 1, -1 do t[i] = i end", Lua55},
      {LengthWithHoles, "store false", findingsIn, holes, "local t = {1, false, 3} print(#t)"},
      {LengthWithHoles, "table.pack", findingsIn, holes, "print(table.pack(1, nil, 3).n)", Lua52},
      {LengthWithHoles, "select", findingsIn, holes, "print(select('#', 1, nil, 3))", Lua51, Lua51},
  };
  return all;
}

}  // namespace moonscope::test
