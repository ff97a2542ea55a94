// The other topics, held against what Lua's own API says in the same run.
#include <fmt/core.h>

#include <random>
#include <set>
#include <sstream>

#include "core/lua/release.h"
#include "core/model/hash.h"
#include "core/trace/stack_state.h"
#include "tests/core/record/each_version.h"
#include "tests/support/random_script.h"

namespace moonscope::test {
namespace {

using testing::Contains;
using testing::ElementsAre;

class OtherTopics : public EachVersion {
 protected:
  template <class E>
  std::vector<E> recordTopic(std::string_view script) {
    options.topics.add(E::topic);
    trace = runClean(script);
    std::vector<E> events;
    for (const Found<E>& found : eventsOf<E>(trace)) events.push_back(found.event);
    return events;
  }

  std::string textOf(Value value) const {
    return value.is(Kind::String) ? std::string{trace->strings[value.asString()]} : "";
  }

  std::uint64_t field(const MemoryBlock& block, FieldKind kind) const {
    for (const StructField& each : releaseOf(GetParam()).structs[block.layout].fields()) {
      if (each.kind == kind) return fieldValue(trace->strings[block.bytes], each);
    }
    throw std::logic_error("no such field");
  }
  std::uint64_t field(const MemoryBlock& block, std::string_view name) const {
    for (const StructField& each : releaseOf(GetParam()).structs[block.layout].fields()) {
      if (each.name == name) return fieldValue(trace->strings[block.bytes], each);
    }
    throw std::logic_error("no such field");
  }

  SharedTrace trace;
};
INSTANTIATE_TEST_SUITE_P(, OtherTopics, testing::ValuesIn(installedVersions()), versionLabel);

TEST_P(OtherTopics, ChangeNeitherTheOutputNorTheTableSteps) {
  std::vector<std::string> scripts{randomScript({7, 4, 60, Collector::Running})};
  for (const char* name : {"coroutines.lua", "metatables.lua"}) {
    scripts.push_back(readFile(dataFolder() / "programs" / name));
  }
  for (const std::string& script : scripts) {
    options.topics = {};
    const SharedTrace plain = runClean(script);
    for (const auto& steps : plain->topicSteps) EXPECT_TRUE(steps.empty());
    for (const Topic topic : allTopics) options.topics.add(topic);
    trace = runClean(script);
    EXPECT_EQ(trace->outputText, plain->outputText);
    EXPECT_EQ(trace->totals.operations, plain->totals.operations);
    EXPECT_GT(trace->lastStep(), plain->lastStep());
  }
}

TEST_P(OtherTopics, TagsAndAddressesAreThoseThatLuaReports) {
  const auto events = recordTopic<event::Bytes>(R"(
    local codes = {["nil"] = 0, boolean = 1, number = 3, string = 4, table = 5, ["function"] = 6,
                   userdata = 7, thread = 8}
    local function show(probe)
      local code = codes[type(probe)]
      local shown = code > 4 and probe ~= io.stdout and tostring(probe):match('0x(%x+)')
      print(code, shown or 0)
    end
    show(nil) show(true) show(7) show(0.5) show("short") show(("long"):rep(20)) show({})
    show(show) show(print) show(io.stdout) show(coroutine.create(show))
  )");
  std::istringstream printed(trace->outputText);
  int seen = 0;
  for (const event::Bytes& bytes : events) {
    if (textOf(bytes.subject) != "probe") continue;
    std::uint64_t type = 0;
    std::uint64_t address = 0;
    printed >> std::dec >> type >> std::hex >> address;
    ++seen;
    EXPECT_EQ(field(bytes.blocks[0], FieldKind::Tag) % 16, type);
    if (address != 0) {
      EXPECT_EQ(field(bytes.blocks[0], FieldKind::Payload), address);
    }
    if (bytes.blocks.size() == 1) continue;
    EXPECT_EQ(bytes.blocks[1].address, field(bytes.blocks[0], FieldKind::Payload));
    EXPECT_EQ(field(bytes.blocks[1], FieldKind::ObjectTag) % 16, type);
  }
  EXPECT_EQ(seen, 11);
}

TEST_P(OtherTopics, TheResultOfACallBelongsToTheLineOfTheCall) {
  options.topics.add(Topic::Stack);
  recordTopic<event::Bytes>("local function f() return 1 end\nlocal x = f()\nlocal y = x\ny = 0");
  EXPECT_EQ(trace->site(eventsOf<event::Bytes>(trace).at(1).operation.site).line, 2U);
  const auto steps = eventsOf<event::Stack>(trace);
  const auto returned = std::find_if(steps.begin(), steps.end(), [](const auto& step) {
    return step.event.change == StackChange::Returned;
  });
  ASSERT_NE(returned, steps.end());
  EXPECT_EQ(trace->site(returned->operation.site).line, 2U);
  EXPECT_EQ(trace->prototypes.at(0).lines.at(returned->event.pc - 1), 2U);
}

TEST_P(OtherTopics, StructLayoutsFitTheRealTableNodeAndString) {
  const auto events = recordTopic<event::Bytes>(
      "local t = {1, 2, 3, a = 1, b = 2, c = 3}; t.key = false; local same = t");
  const event::Bytes& entry = events.at(events.size() - 2);
  ASSERT_EQ(entry.blocks.size(), 2U);
  const MemoryBlock& node = entry.blocks[0];
  const MemoryBlock& key = entry.blocks[1];
  const MemoryBlock& table = events.back().blocks.at(1);
  const StructLayout tableLayout = releaseOf(GetParam()).structs[Struct::Table];
  const std::uint32_t nodeBytes = releaseOf(GetParam()).structs[Struct::Node].size;
  EXPECT_EQ(tableLayout.size + 4 * nodeBytes, tableBytes(GetParam(), 0, 4));
  EXPECT_EQ(field(table, "lsizenode"), 2U);
  const NodeIndex place = eventsOf<event::Insert>(trace).back().event.node;
  EXPECT_EQ(field(table, "node") + place.value * nodeBytes, node.address);
  EXPECT_EQ(field(node, GetParam() >= LuaVersion::Lua54   ? "key_val"
                        : GetParam() == LuaVersion::Lua51 ? "i_key.nk.value"
                                                          : "i_key.nk.value_"),
            key.address);
  EXPECT_EQ(field(key, "hash"), hashString(rulesFor(GetParam()), "key", options.seed));
  EXPECT_THAT(trace->strings[key.bytes], testing::EndsWith("6b657900"));
}

TEST_P(OtherTopics, HashesEqualTheInterpretersForRandomStringsAndSeeds) {
  std::mt19937 random(5);
  for (int run = 0; run < 5; ++run) {
    options.seed = random();
    std::string script = "local t = {}\n";
    for (int made = 0; made < 40; ++made) {
      script += "t[string.char(1";
      for (auto length = random() % 150; length > 0; --length)
        script += fmt::format(",{}", random() % 256);
      script += ")] = true\n";
    }
    int hashed = 0;
    for (const event::Strings& strings : recordTopic<event::Strings>(script)) {
      if (strings.change != StringChange::Hashed && strings.change != StringChange::HashedLong)
        continue;
      ++hashed;
      const StringImage& subject = strings.subjects[0];
      EXPECT_EQ(subject.hash,
                hashString(rulesFor(GetParam()), textOf(subject.string), options.seed));
    }
    EXPECT_GE(hashed, 40);
  }
}

TEST_P(OtherTopics, StringsAreInternedOnceThenFoundAndSwept) {
  const auto events = recordTopic<event::Strings>(R"(
    local a = "wh"
    local first = a .. "at"
    local second = ("somewhat"):sub(5)
    local reserved = a .. "ile"
    local same = first == second
    local function fill() local many = {} for i = 1, 1200 do many[i] = a .. i end end
    fill() collectgarbage() collectgarbage() collectgarbage()
  )");
  std::vector<StringChange> what;
  std::set<std::pair<StringChange, bool>> whole;
  for (const event::Strings& strings : events) {
    if (strings.subjects.empty()) {
      whole.emplace(strings.change, strings.amount < strings.bucketCount);
      continue;
    }
    const StringImage& subject = strings.subjects[0];
    if (textOf(subject.string) == "what") what.push_back(strings.change);
    if (textOf(subject.string) == "while") {
      EXPECT_GT(subject.extra, 0U);
    }
    if (strings.change != StringChange::Interned || strings.origin != StringOrigin::Concatenation)
      continue;
    const StringBucket& bucket = strings.buckets.at(subject.hash % strings.bucketCount % 8);
    EXPECT_EQ(bucket.index, subject.hash % strings.bucketCount);
    EXPECT_THAT(bucket.chain, Contains(subject));
  }
  EXPECT_THAT(what, ElementsAre(StringChange::Hashed, StringChange::Interned, StringChange::Hashed,
                                StringChange::Found, StringChange::Compared));
  EXPECT_THAT(whole, testing::IsSupersetOf({std::pair{StringChange::Resized, true},
                                            std::pair{StringChange::Resized, false}}));
  EXPECT_THAT(whole, Contains(testing::Pair(StringChange::Swept, testing::_)));
}

TEST_P(OtherTopics, RegistersAndStatusesAreThoseOfGetlocalAndStatus) {
  const auto events = recordTopic<event::Stack>(R"(
    local co
    local function report()
      local words = coroutine.status(co)
      for i = 1, 20 do
        local name, value = debug.getlocal(2, i)
        if name and type(value) == "number" and name:match("^%a") then words = words .. " " .. name .. "=" .. value end
      end
      io.write(words, "\n")
    end
    co = coroutine.create(function(a, ...)
      local b = a + 1
      report()
      coroutine.wrap(function() local c = 3; report() end)()
      coroutine.yield(b)
    end)
    local x = 10
    report()
    coroutine.resume(co, 1, "extra")
    do local y = 20; report() end
    coroutine.resume(co)
    pcall(error, "caught")
    report()
  )");
  std::string told;
  std::vector<StackChange> changes;
  StackState state;
  for (const event::Stack& stack : events) {
    state.apply(stack);
    if (stack.change >= StackChange::Unwound && stack.change != StackChange::Api)
      changes.push_back(stack.change);
    const ThreadStack& thread = state.running();
    if (stack.change != StackChange::Called || textOf(thread.frame().name) != "report") continue;
    told += nameOf(state.threads.at(1).status);
    const FrameImage& caller = thread.caller();
    std::uint32_t slot = caller.base;
    for (const Value name : localsOf(*trace, caller, caller.pc)) {
      const Value value = thread.at(slot++).value();
      if (value.is(Kind::Integer)) told += fmt::format(" {}={}", textOf(name), value.asInteger());
    }
    told += '\n';
    EXPECT_EQ(instructionOf(*trace, caller, caller.pc).opcode, opcode("CALL"));
  }
  EXPECT_EQ(told, trace->outputText);
  using enum StackChange;
  EXPECT_THAT(changes,
              ElementsAre(Resumed, Resumed, Finished, Yielded, Resumed, Finished, Unwound));
}

}  // namespace
}  // namespace moonscope::test
