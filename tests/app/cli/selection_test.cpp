#include "tests/app/cli/program.h"

namespace moonscope::test {
namespace {

using TableSelection = Program;

TEST_F(TableSelection, ATableThatOnlyTheCollectorShowsIsNotSaidNotToExist) {
  save("a.lua", "local t = {}");
  const std::string told = moonscope("explain a.lua --topic gc").out;
  const std::size_t start = told.find("table#");
  const std::string name = told.substr(start, told.find_first_of(", ", start) - start);
  const Finished refused = moonscope("layout a.lua --table " + name);
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.error,
              testing::HasSubstr(name + " is not a table that the script made or touched"));
}

}  // namespace
}  // namespace moonscope::test
