// Which steps the topic of values has, and a userdata's payload.
#include "core/player/step_search.h"
#include "core/text/literal.h"
#include "tests/core/record/each_version.h"

namespace moonscope::test {
namespace {

using testing::ElementsAre;

class ValueSteps : public EachVersion {
 protected:
  ValueSteps() { options.topics.add(Topic::Values); }

  std::vector<std::string> assignmentsIn(std::string_view script) const {
    const SharedTrace trace = runClean(script);
    std::vector<std::string> found;
    for (const auto& each : eventsOf<event::Bytes>(trace)) {
      found.push_back(std::string{trace->strings[each.event.subject.asString()]} + "=" +
                      literal(*trace, each.event.value));
    }
    return found;
  }
};
INSTANTIATE_TEST_SUITE_P(, ValueSteps, testing::ValuesIn(installedVersions()), versionLabel);

TEST_P(ValueSteps, ABlocksLastStatementHasItsStep) {
  EXPECT_THAT(assignmentsIn("local a = 1 local b, c = 2"), ElementsAre("a=1", "b=2", "c=nil"));
  EXPECT_THAT(assignmentsIn("do local a = 1 a = 2 end do local b = type(1) end"),
              ElementsAre("a=1", "a=2", "b=\"number\""));
  EXPECT_THAT(assignmentsIn("for i = 1, 2 do local x = i * 2 end"),
              ElementsAre("i=1", "x=2", "i=2", "x=4"));
  EXPECT_THAT(assignmentsIn("math.max(1, 2) do local a end local b"),
              testing::Each(testing::EndsWith("=nil")));
}

TEST_P(ValueSteps, ABlockThatDidNotRunHasNone) {
  EXPECT_THAT(assignmentsIn("if type(1) then local a = 1 else local b = 2 end"),
              ElementsAre("a=1"));
  EXPECT_THAT(assignmentsIn("if type(1) == 2 then local a = 1 end"), testing::IsEmpty());
  EXPECT_THAT(assignmentsIn("for i = 1, 0 do local a = 1 end"), testing::IsEmpty());
}

TEST_P(ValueSteps, APayloadIsWhatCWroteAndIsReadAgainWhenItChanges) {
  const SharedTrace trace =
      runClean("local v = require('cdemo').vector(1, -2) v:length() v:scale(2) v:length()");
  std::vector<std::string_view> payloads;
  for (const auto& each : eventsOf<event::Bytes>(trace)) {
    if (const auto payload = each.event.blocks.back().payload)
      payloads.push_back(trace->strings[*payload]);
  }
  EXPECT_THAT(payloads,
              ElementsAre("000000000000f03f00000000000000c0", "000000000000004000000000000010c0"));
}

TEST_P(ValueSteps, AVariablesStepIsTheLatestWithItsValue) {
  const SharedTrace trace = runClean("local x = 1\nx = 2\ndo local x = 3 end\nx = 1\nx = 2");
  const EventReader events{trace};
  const Step shadowed = eventsOf<event::Bytes>(trace).at(2).step;
  const auto lineOf = [&](Step upTo, std::int64_t value) {
    return lineAt(events, bytesOfVariable(events, upTo, R"("x")", std::to_string(value)).value())
        .second;
  };
  EXPECT_EQ(lineOf(shadowed, 2), 2U);
  EXPECT_EQ(lineOf(trace->lastStep(), 2), 5U);
  EXPECT_FALSE(bytesOfVariable(events, shadowed, R"("y")", "2"));
}

TEST_P(ValueSteps, ALightUserdataNamesTheLiveUserdataWhosePayloadItPointsTo) {
  const SharedTrace trace = runClean(R"(local cdemo = require("cdemo")
    local other, v = cdemo.vector(0, 0), cdemo.vector(1, 2)
    local pointer = v:address()
    v = nil collectgarbage() collectgarbage()
    local dangling = pointer)");
  std::vector<std::string> owners;
  std::string vector;
  for (const auto& each : eventsOf<event::Bytes>(trace)) {
    if (each.event.value.is(Kind::Userdata)) vector = literal(*trace, each.event.value);
    if (each.event.value.is(Kind::LightUserdata))
      owners.push_back(literal(*trace, each.event.payloadOf.value_or(Value{})));
  }
  EXPECT_THAT(owners, ElementsAre(vector, "nil"));
}

}  // namespace
}  // namespace moonscope::test
