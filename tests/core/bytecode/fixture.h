// Runs with the stack recorded, on each version.
#pragma once

#include "core/lua/release.h"
#include "core/text/text.h"
#include "tests/core/record/each_version.h"

namespace moonscope::test {

struct StackTraces : EachVersion {
  StackTraces() { options.topics.add(Topic::Stack); }

  const InstructionSet& set = releaseOf(GetParam()).instructions;
  const Text text = *Text::load(sourceFolder() / "assets", Language::English);
};

}  // namespace moonscope::test
