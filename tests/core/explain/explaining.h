// What the tests of core/explain share.
#pragma once

#include <gmock/gmock.h>

#include <functional>

#include "core/explain/narration/narration.h"
#include "tests/support/support.h"

namespace moonscope::test {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

std::filesystem::path sourceAssets();
const Text& english();
const Text& chinese();
std::string puzzle(std::string_view name);

// Every installed version, but only the default one under the sanitizers, where runs are slow.
bool isTried(LuaVersion version);

SharedTrace runWith(std::string_view script, const std::vector<Topic>& topics,
                    LuaVersion version = LuaVersion::Lua54);

// The steps that a view of the topic stops at.
void forEachMoment(const SharedTrace& trace,
                   const std::function<void(const Moment&, Replay&)>& visit,
                   Topic topic = Topic::Tables);
// Every title, body and aside, a step a line.
std::string transcript(const SharedTrace& trace, const Text& text = english(),
                       Topic topic = Topic::Tables);

// The keys 100, 107, 121, 109 and 101 in eight nodes; then, on line 7 and in 5.4, 104 evicts 121.
inline constexpr std::string_view relocationScript = R"(t = {"red", "green", "blue"}
local ids = {100, 107, 121,
             109, 101}
for _, id in ipairs(ids) do
  t[id] = true
end
t[104] = "new"
)";

}  // namespace moonscope::test
