// Seeded scripts of random table operations, for property tests.
#pragma once

#include <cstdint>
#include <string>

namespace moonscope::test {

enum class Collector : std::uint8_t { Stopped, Running };

// Debug hooks and finalizers, which also change the table at work.
enum class Intruders : std::uint8_t { None, Some };

struct ScriptRecipe {
  std::uint32_t seed = 0;
  int sequences = 1;  // each on a table of its own; the last stays in the global t
  int operations = 60;
  Collector collector = Collector::Stopped;
  Intruders intruders = Intruders::None;
};

// The same text runs on all five versions, and prints what its reads and traversals find.
std::string randomScript(const ScriptRecipe& recipe);

}  // namespace moonscope::test
