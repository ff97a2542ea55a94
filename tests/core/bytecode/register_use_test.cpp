// What is said of registers, against real Lua whose other registers are overwritten as it runs.
#include "core/lua/register_use.h"

#include <fmt/core.h>

#include <functional>
#include <iterator>
#include <random>
#include <sstream>

#include "core/lua/release.h"
#include "tests/core/bytecode/samples.h"
#include "tests/core/record/each_version.h"

namespace moonscope::test {
namespace {

constexpr std::string_view noFault = "stale 0, unclaimed 0, poisoned 1\n";

class Poisoner {
 public:
  using Tampering = std::function<void(RegisterSet& live, RegisterSet& written)>;

  explicit Poisoner(LuaVersion version) : set_(releaseOf(version).instructions) {
    const CommandResult built = shell(fmt::format(
        "cd '{0}/.deps/lua{1}/src' && cc -w -I. -o {2} '{0}/tests/core/bytecode/poisoner.c' "
        "$(ls l*.c | grep -v '^luac\\?.c') -lm 2>&1",
        sourceFolder().string(), versionName(version), (folder_ / "poisoner").string()));
    if (built.status != 0) throw std::runtime_error(built.output);
  }

  // What the script prints undisturbed.
  std::string load(const std::string& script) const {
    writeFile(folder_ / "script.lua", script);
    return outputWith("");
  }

  std::string poisoned(const Tampering& tamper = {}) const {
    std::istringstream functions{readFile(folder_ / "code")};
    std::string claims;
    for (std::string line; std::getline(functions, line);) {
      std::istringstream words{line};
      const std::vector<std::uint32_t> code{std::istream_iterator<std::uint32_t>{words}, {}};
      std::vector<RegisterSet> live = liveRegisters(set_, code);
      for (std::size_t pc = 0; pc < code.size(); ++pc) {
        RegisterSet written = registerUse(set_, code, pc).writes;
        if (tamper) tamper(live[pc], written);
        claims += live[pc].to_string() + " " + written.to_string() + "\n";
      }
    }
    writeFile(folder_ / "claims", claims);
    return outputWith("claims");
  }

 private:
  std::string outputWith(std::string_view claims) const {
    return shell(fmt::format("cd {} && ./poisoner script.lua code {} 2>&1", folder_.path().string(),
                             claims))
        .output;
  }

  const InstructionSet& set_;
  TemporaryFolder folder_;
};

ON_EVERY_VERSION(RegisterUses);

TEST_P(RegisterUses, DeadRegistersCanBeOverwrittenAndLiveOnesAreNeverStale) {
  const Poisoner poisoner{GetParam()};
  for (const std::string& script :
       {readFile(dataFolder() / "programs/coroutines.lua"),
        readFile(dataFolder() / "programs/metatables.lua"),
        "arg = {20} " + readFile(dataFolder() / "programs/dkjson.lua"), everyOpcode(GetParam())}) {
    const std::string expected = poisoner.load(script);
    EXPECT_THAT(expected, testing::Not(testing::HasSubstr("failed:")));
    EXPECT_EQ(poisoner.poisoned(), expected + std::string{noFault});
  }

  // The witness notices each kind of mistake.
  const std::string right = poisoner.poisoned();
  EXPECT_NE(poisoner.poisoned([](RegisterSet& live, RegisterSet&) { live.reset(6); }), right);
  EXPECT_NE(poisoner.poisoned([](RegisterSet& live, RegisterSet&) { live |= live << 1; }), right);
  EXPECT_NE(poisoner.poisoned([](RegisterSet&, RegisterSet& written) { written.reset(6); }), right);
}

TEST_P(RegisterUses, JumpsOfDamagedCodeStayInside) {
  const InstructionSet& set = releaseOf(GetParam()).instructions;
  std::mt19937 random{ordinal(GetParam())};
  std::vector<std::uint32_t> code(2000);
  for (std::uint32_t& word : code) word = random();
  EXPECT_EQ(liveRegisters(set, code).size(), code.size());
  for (std::size_t pc = 0; pc < code.size(); ++pc)
    EXPECT_LT(jumpTarget(set, code, pc).value_or(0), code.size());
}

}  // namespace
}  // namespace moonscope::test
