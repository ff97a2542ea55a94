#include "tests/app/cli/program.h"

namespace moonscope::test {
namespace {

using TableSelection = Program;

TEST_F(TableSelection, ATableThatOnlyTheGraphShowsIsNotSaidNotToExist) {
  save("a.lua", "local t = getmetatable(io.stdout)");
  const std::string name = "registry.FILE*";
  EXPECT_THAT(moonscope("explain a.lua --topic objects").out, testing::HasSubstr(name));
  const Finished refused = moonscope("layout a.lua --table '" + name + "'");
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.error,
              testing::HasSubstr(name + " is not a table that the script made or touched"));
}

}  // namespace
}  // namespace moonscope::test
