// The worker's start-up check, in an installation whose Lua is not the one it was written for.
#include <gmock/gmock.h>

#include "tests/support/support.h"

namespace moonscope::test {
namespace {

using testing::HasSubstr;
using testing::Not;

CommandResult explainWith(const std::string& worker) {
  namespace fs = std::filesystem;
  const TemporaryFolder prefix;
  fs::create_directories(prefix / "bin");
  fs::create_directories(prefix / "libexec/moonscope");
  fs::create_directory_symlink(fs::path{PROGRAM}.parent_path() / "../share", prefix / "share");
  fs::copy_file(PROGRAM, prefix / "bin/moonscope");
  writeFile(prefix / "libexec/moonscope/worker-5.4", worker);
  fs::permissions(prefix / "libexec/moonscope/worker-5.4", fs::perms::owner_all);
  writeFile(prefix / "t.lua", "local t = {} print('it ' .. 'ran')");
  return shell("cd '" + prefix.path().string() + "' && bin/moonscope explain t.lua --lang en 2>&1");
}

void expectRefusal(const std::string& worker, const std::string& reason) {
  const CommandResult result = explainWith(worker);
  EXPECT_NE(result.status, 0);
  EXPECT_THAT(result.output, AllOf(HasSubstr(reason), Not(HasSubstr("it ran"))));
}

TEST(SelfTest, AcceptsTheStockBuild) {
  const CommandResult result = explainWith(readFile(WORKER));
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.output, HasSubstr("it ran"));
}

TEST(SelfTest, RefusesABuildWhoseTablesDiffer) {
  expectRefusal(readFile(UNFIT_WORKER), "its tables are laid out differently");
}

TEST(SelfTest, RefusesAnOlderPatchOrAnotherSeries) {
  const std::string identity = "$LuaVersion: Lua ";
  for (const std::string release : {"5.4.3", "5.3.6"}) {
    std::string worker = readFile(WORKER);
    worker.replace(worker.find(identity + "5.4.") + identity.size(), release.size(), release);
    expectRefusal(worker, "it is " + release + ", and 5.4.4 is the oldest");
  }
}

}  // namespace
}  // namespace moonscope::test
