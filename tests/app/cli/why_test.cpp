#include "tests/app/cli/program.h"

namespace moonscope::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

class Why : public Program {
 protected:
  Why() {
    save("a.lua",
         "local app = {cache = {}}\n"
         "do local big = {('x'):rep(90)} app.cache.big = big end\n"
         "local count = 1\n"
         "app.cache.big = nil\n"
         "keep = {1, 2, 3}\n");
  }
};

TEST_F(Why, AnswersForTheEndOrForAStepAsExplainNumbersIt) {
  EXPECT_THAT(moonscope("why a.lua --table big").out, HasSubstr("No root keeps big alive"));
  const Finished held =
      sh("moonscope why a.lua --table big --topic objects --step "
         "$(moonscope explain a.lua --topic objects | awk '/count becomes/ {print $1}')");
  EXPECT_EQ(held.status, 0);
  EXPECT_THAT(held.out, ContainsRegex("a.lua:3.*the stack +holds the local app.*"
                                      "app.cache +holds it under \"big\""));
}

TEST_F(Why, RanksWhatTheScriptHoldsAndATraceGivesTheSame) {
  const Finished ranked = moonscope("why a.lua");
  EXPECT_THAT(ranked.out, ContainsRegex("reaches 3 objects.* local app\n.* global keep\n"));
  EXPECT_EQ(sh("moonscope trace a.lua --topic objects -o t.json && moonscope why t.json").out,
            ranked.out);
}

TEST_F(Why, AnswersForARunThatStopsAtALimit) {
  save("b.lua", "local all = {}\nwhile true do all[#all + 1] = {} end");
  const Finished stopped = moonscope("why b.lua --max-events 300000");
  EXPECT_EQ(stopped.status, 3);
  EXPECT_THAT(stopped.out, ContainsRegex("[0-9]+,[0-9]{3} +all +line 1"));
}

TEST_F(Why, RefusesWhatItCannotAnswer) {
  for (const auto& [line, cause] :
       {std::pair{"moonscope why a.lua --table moon", "these tables: app"},
        {"moonscope why a.lua --step 9999", "no step 9999"},
        {"moonscope trace a.lua -o t.json && moonscope why t.json", "--topic objects"}}) {
    const Finished refused = sh(line);
    EXPECT_EQ(refused.status, 2) << line;
    EXPECT_THAT(refused.error, HasSubstr(cause)) << line;
  }
}

}  // namespace
}  // namespace moonscope::test
