#include "tests/app/cli/program.h"

namespace moonscope::test {
namespace {

using TableSelection = Program;

TEST_F(TableSelection, ALibraryTableThatWasNeverTouchedIsNotSaidNotToExist) {
  save("a.lua", "local t = {}");
  const std::string name = "table#9003";
  const Finished refused = moonscope("layout a.lua --table " + name);
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.error,
              testing::HasSubstr(name + " is not a table that the script made or touched"));
}

}  // namespace
}  // namespace moonscope::test
