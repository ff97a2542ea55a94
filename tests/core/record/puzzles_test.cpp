#include <nlohmann/json.hpp>

#include "tests/core/record/each_version.h"

namespace moonscope::test {
namespace {

ON_EVERY_VERSION(Puzzles);

TEST_P(Puzzles, GiveTheirExpectedOutputRehashesAndSizes) {
  const auto puzzles = nlohmann::json::parse(readFile(dataFolder() / "puzzles/expected.json"));
  ASSERT_EQ(puzzles.size(), 18U);
  for (const auto& puzzle : puzzles.items()) {
    const SharedTrace trace = runFile(dataFolder() / "puzzles" / (puzzle.key() + ".lua"), options);
    const auto table = finalState(trace, "t");
    const nlohmann::json found{
        {"prints", trace->outputText.substr(0, trace->outputText.size() - 1)},
        {"rehashes", table->rehashes},
        {"array", table->array.size()},
        {"nodes", table->nodes.size()}};
    EXPECT_EQ(found.dump(), puzzle.value().at(std::string{versionName(GetParam())}).dump())
        << puzzle.key();
    EXPECT_EQ(trace->mismatches, 0U) << puzzle.key();
  }
}

}  // namespace
}  // namespace moonscope::test
