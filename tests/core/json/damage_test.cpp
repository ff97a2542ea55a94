#include <gmock/gmock.h>

#include "tests/core/json/samples.h"

namespace moonscope::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;

class DamagedTrace : public testing::Test {
 protected:
  static std::string refusalOf(const std::string& damaged) {
    const Result<SharedTrace> trace = traceFrom(damaged);
    return trace ? "it opened" : trace.failure().message;
  }
  std::string afterJq(const std::string& filter, const std::string& flags = "") const {
    return refusalOf(filtered(json, "jq " + flags + " '" + filter + "'"));
  }

  const std::string json = jsonOf(*run("local t = {7, x = 1}\nt[1] = 8\nt.y = t.x"));
};

TEST_F(DamagedTrace, CutShortAnywhere) {
  for (std::size_t size = 0; size + 1 < json.size(); size += 7) {
    ASSERT_THAT(refusalOf(json.substr(0, size)), ContainsRegex("^line .*, column .*cut short"));
  }
}

TEST_F(DamagedTrace, NoChangedByteOpensAsAnotherTrace) {
  for (std::size_t at = 0; at < json.size(); at += sanitized ? 11 : 3) {
    std::string changed = json;
    changed[at] = convert<char>(changed[at] ^ 1);
    ASSERT_FALSE(traceFrom(changed)) << "byte " << at;
  }
}

TEST_F(DamagedTrace, AnEditThatStillReplaysIsPlacedByTheDigest) {
  EXPECT_THAT(afterJq(".events[0].line = 9"),
              AllOf(HasSubstr(".events[0] (step 1)"), HasSubstr("edited")));
  EXPECT_THAT(afterJq(".events[-1].value = 2"), ContainsRegex(R"(^\.events\[[1-9].*edited)"));
  EXPECT_THAT(afterJq(".seed = 2"), HasSubstr(".seed: this was edited"));
  EXPECT_THAT(afterJq(R"(.sources[0].text = "")"), HasSubstr(".sources[0]: this was edited"));
  EXPECT_THAT(afterJq("del(.events[-1])"), HasSubstr(".events: this was edited"));
  EXPECT_THAT(afterJq("del(.digest)"), HasSubstr("lacks \"digest\""));
}

TEST_F(DamagedTrace, AnEventThatCannotHaveHappenedNamesItsStep) {
  EXPECT_THAT(afterJq(R"((.events[] | select(.type == "insert") | .node) = 99)"),
              ContainsRegex("^step [0-9]+: .*outside the hash part"));
  EXPECT_THAT(afterJq("del(.events[1])"), HasSubstr(".events[1] (step 2).step: it says 3"));
}

TEST_F(DamagedTrace, ABadInstructionIsQuoted) {
  const std::string old = readFile(sourceFolder() / "tests/core/json/version-1-topics.json");
  const std::string good = "MOVE A=3 B=1";
  for (const std::string bad : {"", "FLY A=3", "MOVE A=x", "MOVE Q=1", "MOVE A", "MOVE A=1 A=1",
                                "MOVE A=03", "MOVE A=3 ", "MOVE A=4294967296"}) {
    EXPECT_THAT(refusalOf(std::string{old}.replace(old.find(good), good.size(), bad)),
                HasSubstr(".instruction: \"" + bad + "\" is not an instruction"));
  }
}

TEST_F(DamagedTrace, AStackThatCannotBeNamesItsStep) {
  RunOptions options;
  options.topics.add(Topic::Stack);
  const std::string whole = jsonOf(*run("local a = 1 local function f() end", options));
  for (const std::string edit :
       {".[0].top = 9999", ".[0].floor = 99", ".[1].slots[0].slot = 99", ".[0].frames[0].depth = 2",
        ".[0].frames[0].varargs = 7", R"(.[0].threads.list[0].status = "dead")",
        R"(.[1].change = "api")", ".[0].prototypes[0].lines = []",
        ".[0].prototypes[0].children = [0]", ".[0].prototypes[1].id = 5"}) {
    EXPECT_THAT(refusalOf(filtered(whole, "jq '.events |= (" + edit + ")'")),
                ContainsRegex("^step [12]: .*not fit together"))
        << edit;
  }
}

TEST_F(DamagedTrace, ABadFieldNamesItsLineAndPath) {
  EXPECT_THAT(afterJq(".events[0].array_size = -1"),
              ContainsRegex(R"(^line [0-9]+, \.events\[0\].*\.array_size: it must be an integer)"));
  EXPECT_THAT(afterJq("del(.events[0].hint)"), HasSubstr("lacks \"hint\""));
  EXPECT_THAT(afterJq(".events[0].colour = 1"), HasSubstr("\"colour\" is unknown"));
  EXPECT_THAT(afterJq(R"(.events[0].type = "explode")"), HasSubstr("not a type of event"));
  EXPECT_THAT(afterJq("del(.events[0].begin)"), HasSubstr("lacks \"begin\""));
  EXPECT_THAT(afterJq(".events[-1].value = 1.5"), HasSubstr(".value: a plain number"));
  EXPECT_THAT(afterJq(".events[-1].value = {string: 3}"), HasSubstr("no earlier value"));
  EXPECT_THAT(afterJq(".events = 3"), HasSubstr(".events: it must be an array"));
}

TEST_F(DamagedTrace, NewerIsSaidFirstWhereverTheVersionStands) {
  for (const char* flags : {"", "-S"}) {
    EXPECT_THAT(afterJq(R"(.version = 99 | .events[0].type = "future" | .added = [1])", flags),
                AllOf(HasSubstr("format version 99"), HasSubstr("newer Moonscope")));
  }
}

TEST_F(DamagedTrace, DeepNestingIsRefusedAtOnce) {
  EXPECT_THAT(refusalOf("{\"events\":" + std::string(1'000'000, '[')),
              HasSubstr("line 1, column 28: values are nested more than 16 deep"));
}

TEST_F(DamagedTrace, OtherJsonIsNoTrace) {
  for (const char* other : {"{}", "[1]", "3", R"({"name":"x","version":"1.0"})"}) {
    EXPECT_THAT(refusalOf(other), HasSubstr("not a Moonscope trace"));
  }
  EXPECT_THAT(refusalOf(json + json), HasSubstr("not valid JSON"));
  EXPECT_THAT(refusalOf("{\n\"a\": 1,,"), HasSubstr("line 2, column 8: this is not valid JSON"));
}

}  // namespace
}  // namespace moonscope::test
