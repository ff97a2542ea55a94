#include <algorithm>
#include <cinttypes>

#include "core/explain/narration/borders.h"
#include "tests/core/explain/explaining.h"
#include "tests/support/random_script.h"

namespace moonscope::test {
namespace {

using enum LuaVersion;

template <class E>
Narration lastNarrationOf(const SharedTrace& trace) {
  Narration last;
  forEachMoment(trace, [&](const Moment& moment, Replay& replay) {
    if (std::holds_alternative<E>(moment.event)) last = narrate(moment, replay.events(), english());
  });
  return last;
}

std::string progressMarks(const Outline& outline) {
  std::string marks;
  for (const OutlineLine& line : outline.lines) marks += ".>+-"[ordinal(line.progress)];
  return marks;
}

void expectTrueArithmetic(const std::string& body) {
  const std::size_t percent = body.rfind(" % ");
  if (percent == std::string::npos) return;
  std::uint64_t hash = 0;
  std::uint64_t modulus = 0;
  std::uint64_t node = 0;
  const char* sum = &body[body.find_last_not_of("0123456789", percent - 1) + 1];
  ASSERT_EQ(std::sscanf(sum, "%" SCNu64 " %% %" SCNu64 " = %" SCNu64, &hash, &modulus, &node), 3);
  EXPECT_EQ(hash % modulus, node) << body;
}

TEST(Narration, ARelocationIsToldWithItsNumbersAndOutline) {
  const Narration told = lastNarrationOf<event::Relocate>(run(relocationScript));
  EXPECT_EQ(told.mechanism, Mechanism::Relocation);
  EXPECT_EQ(told.label, "Relocation");
  EXPECT_EQ(told.title, "121 moves out of the way");
  EXPECT_EQ(told.body,
            "104 belongs in node 6. The key there, 121, is only a guest: its own main position is "
            "node 2. So 121 moves to free node 5, and 104 will take node 6.");
  EXPECT_EQ(told.statement, "t[104] = \"new\"");
  EXPECT_EQ(told.outline.title, "Inserting a new key");
  EXPECT_EQ(progressMarks(told.outline), "+++-++>--.");
  EXPECT_EQ(told.outline.lines[6].text, "move it to the free node");
  EXPECT_EQ(told.outline.lines[6].depth, 2);
}

TEST(Narration, TheOutlineTicksOnlyWhatHasHappened) {
  const auto marksAtRelease = [](std::string_view script) {
    return progressMarks(lastNarrationOf<event::Release>(run(script)).outline).substr(4, 3);
  };
  EXPECT_EQ(marksAtRelease("local t = {} t[10] = 1"), "-->");
  EXPECT_EQ(marksAtRelease("local t = {} t[10] = 1 t[20] = 2"), "+->");
  EXPECT_EQ(marksAtRelease("local t = {} t[30] = 1 t[60] = 2 t[90] = 3"), "++>");
  EXPECT_EQ(progressMarks(lastNarrationOf<event::Write>(run("return {type(1)}")).outline), "+->");
  EXPECT_EQ(progressMarks(lastNarrationOf<event::Write>(run("return {1}")).outline), "++>");
}

TEST(Narration, TheOutlineFollowsTheRelease) {
  const std::array functions{"newkey", "luaH_newkey", "luaH_newkey", "luaH_newkey", "insertkey"};
  for (const LuaVersion version : installedVersions()) {
    const SharedTrace trace = run("local t = {1, 2, x = 1}; return #t", version);
    EXPECT_EQ(lastNarrationOf<event::Insert>(trace).outline.function,
              functions.at(ordinal(version)));
    // Only 5.4 and 5.5 have the three lines about a remembered index.
    EXPECT_EQ(lastNarrationOf<event::Border>(trace).outline.lines.size(), version >= Lua54 ? 8 : 5);
  }
}

TEST(Narration, EveryStepOfRandomScriptsIsCompleteAndAddsUp) {
  for (const LuaVersion version : installedVersions()) {
    if (!isTried(version)) continue;
    const ScriptRecipe recipe{convert<std::uint32_t>(version), 6, 60, Collector::Running};
    forEachMoment(run(randomScript(recipe), version), [](const Moment& moment, Replay& replay) {
      for (const Text* text : {&english(), &chinese()}) {
        const Narration told = narrate(moment, replay.events(), *text);
        ASSERT_FALSE(told.title.empty() || told.body.empty()) << moment.step.number;
        const std::string marks = progressMarks(told.outline);
        ASSERT_EQ(std::count(marks.begin(), marks.end(), '>'), 1) << told.title;
        ASSERT_THAT(told.title + told.body, Not(HasSubstr("node 4294967295")));
        expectTrueArithmetic(told.body);
      }
      if (const auto* border = std::get_if<event::Border>(&moment.event)) {
        EXPECT_THAT(*bordersOf(*moment.after, UINT32_MAX), Contains(border->length));
      }
    });
  }
}

struct Answer {
  std::string_view puzzle;
  LuaVersion version;
  std::string_view sentence;
};

TEST(Narration, AnswersEachPuzzlesQuestion) {
  const std::vector<Answer> answers{
      {"churn-in-full-cache", Lua54, "a cleared node keeps its key and does not count as free"},
      {"churn-in-full-cache", Lua55, "adds a quarter (16) and rounds up to 128 nodes"},
      {"emptied-table-keeps-memory", Lua54, "keeps all 16,440 bytes. Only a rehash"},
      {"fill-backwards", Lua54,
       "128 is the largest power of two that would be more than half full: 65 of"},
      {"float-keys-merge", Lua54, "The float 2.0 has an exact integer value"},
      {"float-keys-merge", Lua51, "neighbouring integers can round to the same key"},
      {"length-after-clearing-slots", Lua53,
       "1, 3 and 7, and # may give any of them. This one came out because bisection"},
      {"length-after-clearing-slots", Lua54, "Lua never looked for holes"},
      {"length-hole-changed-in-55", Lua55, "starts at its hint, 2"},
      {"length-skips-one-gap", Lua54,
       "4 is the largest power of two that would be more than half full: 3"},
      {"length-skips-one-gap", Lua54, "looks for key 3 there. It is nil"},
      {"long-string-keys-collide", Lua53, "only 26 of this string's 131 bytes, one in every 5"},
      {"long-string-keys-collide", Lua51, "differ only in bytes that the hash skips"},
      {"next-dead-string-key", Lua54, "matches only by address, and this copy has another"},
      {"next-invalid-key-after-swap", Lua52, "and then \"done\" took that node"},
      {"nil-store-shrinks-table", Lua53, "Lua 5.3 still gives the key a node"},
      {"nil-store-shrinks-table", Lua54, "There is nothing to delete"},
      {"nil-store-shrinks-table", Lua55, "leaves the array alone"},
      {"pairs-order-explicit-indices", Lua54, "reserves a node, even [1] = x"},
      {"pairs-order-string-seed", Lua51, "has no seed, so a string has the same hash on every run"},
      {"pairs-order-string-seed", Lua53, "depends on the seed"},
      {"record-grows-field-by-field", Lua54, "Rehash 6 is done"},
      {"sharded-ids-collide", Lua53, "apart, a multiple of 64, so they leave the same remainder"},
      {"sparse-key-array-or-hash", Lua54, "0 can only ever live in the hash part"},
      {"sparse-key-array-or-hash", Lua54, "an array of 8 would need 5 keys"},
      {"three-items-three-rehashes", Lua54, "even its first key needs a rehash"},
      {"weak-cache-empties-not-shrinks", Lua54, "The collector never resizes a table"},
  };
  for (const Answer& answer : answers) {
    if (!isTried(answer.version)) continue;
    const std::string told = transcript(run(puzzle(answer.puzzle), answer.version));
    EXPECT_NE(told.find(answer.sentence), std::string::npos)
        << answer.puzzle << ": " << answer.sentence;
  }
}

TEST(Narration, SaysWhoAskedForAnOperation) {
  EXPECT_THAT(transcript(run(R"(local t = {"a"}
table.insert(t, 1, "z")
local child = setmetatable({}, {__index = t})
return child[1])")),
              AllOf(HasSubstr("table.insert asks for #t first."),
                    HasSubstr("table.insert reads t[1], to shift it up by one."),
                    HasSubstr("Through __index, the lookup starts again in t.")));
}

TEST(Narration, TheKeyItSaysWillBeSkippedIsSkipped) {
  const SharedTrace trace = run(R"(local u = {[56] = 1, [57] = 2, [61] = 3, [112] = 4, [168] = 5}
for k in pairs(u) do if k == 61 then u[62] = 6 end print(k) end)");
  EXPECT_THAT(transcript(trace), HasSubstr("168 has been relocated from node 6 back to node 4, so "
                                           "this traversal will skip it"));
  EXPECT_THAT(trace->outputText, AllOf(HasSubstr("112"), Not(HasSubstr("168"))));
}

TEST(Narration, KeysStayText) {
  EXPECT_THAT(transcript(run(R"(local t = {["{key}"] = 1, ["名\255"] = 2})"), chinese()),
              AllOf(HasSubstr(R"("{key}" 放入节点)"), HasSubstr(R"("名\255" 放入节点)")));
}

}  // namespace
}  // namespace moonscope::test
