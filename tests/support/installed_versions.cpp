// A suite that calls installedVersions links this file, and so gains the test that says when the
// suite has covered fewer versions than it should.
#include <gmock/gmock.h>

#include <cerrno>

#include "core/platform/paths.h"
#include "tests/support/support.h"

namespace moonscope::test {
namespace {

// Any other that cannot run must fail its tests.
constexpr LuaVersion optionalVersion = LuaVersion::Lua55;

bool lacksOptionalVersion() {
  return !std::filesystem::exists(
      (workersFolder() / ("worker-" + std::string{versionName(optionalVersion)})));
}

class CoversOptionalVersion : public testing::Test {
  void TestBody() override {
    const std::string name{versionName(optionalVersion)};
    if (lacksOptionalVersion()) GTEST_SKIP() << "Lua " << name << " is missing from this suite";
    EXPECT_THAT(run("", optionalVersion)->info.release, testing::HasSubstr(name));
  }
};

// Named after the suite, as ctest takes tests of one name for the same test.
const testing::TestInfo* const coverage = testing::RegisterTest(
    program_invocation_short_name,
    ("CoversLua" + std::string{versionName(optionalVersion)}).c_str(), nullptr, nullptr, __FILE__,
    __LINE__, [] { return new CoversOptionalVersion; });

}  // namespace

std::vector<LuaVersion> installedVersions() {
  std::vector<LuaVersion> versions(allVersions.begin(), allVersions.end());
  if (lacksOptionalVersion()) std::erase(versions, optionalVersion);
  return versions;
}

}  // namespace moonscope::test
