// The witness is the same source, built as an ordinary module for the stock interpreter.
#include <fmt/core.h>

#include "tests/core/record/each_version.h"

namespace moonscope::test {
namespace {

ON_EVERY_VERSION(BundledModule);

TEST_P(BundledModule, WorksWithoutTrustAsItDoesInStockLua) {
  constexpr std::string_view script = R"(
    if ... then package.cpath = ... end
    local cdemo = require("cdemo")
    print(cdemo.area({width = 2.5, height = 3}), cdemo.twice(function(x) return x .. "!" end, "a"))
    local function use()
      local v = cdemo.vector(3, 4)
      v:scale(0.5)
      print(v + v, v:length(), type(v), v:address() == v:address(), v:address() == v)
      print((pcall(v.length, v:address())), (pcall(v.length, io.stdout)), (pcall(cdemo.vector)))
    end
    coroutine.wrap(use)()
    collectgarbage()
    print(cdemo.finalized()))";
  const TemporaryFolder folder;
  writeFile(folder / "uses.lua", script);
  const std::string printed = runClean(script)->outputText;
  EXPECT_EQ(printed, "7.5\ta!!\n(3, 4)\t2.5\tuserdata\ttrue\tfalse\nfalse\tfalse\tfalse\n2\n");
  EXPECT_EQ(printed, stockOutput(GetParam(), folder / "uses.lua",
                                 fmt::format("'{}/{}.so'", CDEMO_FOLDER, versionName(GetParam()))));
}

TEST_P(BundledModule, LeavesPackageAsItIsInStockLua) {
  constexpr std::string_view script = R"(
    package.path, package.cpath = "?.lua", "?.so"
    print(next(package.preload), package.loaded.cdemo, #(package.searchers or package.loaders))
    print(pcall(require, "absent"))
    print(pcall(require, "cdemo.absent")))";
  const TemporaryFolder folder;
  writeFile(folder / "looks.lua", script);
  EXPECT_EQ(runClean(script)->outputText, stockOutput(GetParam(), folder / "looks.lua"));
}

TEST_P(BundledModule, GivesWayToTheUsersOwn) {
  const TemporaryFolder folder;
  writeFile(folder / "cdemo.lua", "return 'mine'");
  writeFile(folder / "main.lua", "print((require('cdemo')))");
  EXPECT_EQ(runFile(folder / "main.lua", options)->outputText, "mine\n");
}

}  // namespace
}  // namespace moonscope::test
