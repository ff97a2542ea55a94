// A fixture that runs a test on every installed Lua version.
#pragma once

#include <gmock/gmock.h>

#include <algorithm>

#include "core/trace/replay.h"
#include "tests/support/support.h"

namespace moonscope::test {

class EachVersion : public testing::TestWithParam<LuaVersion> {
 protected:
  EachVersion() { options.version = GetParam(); }

  // A run that must finish without an error or a mismatch.
  SharedTrace runClean(std::string_view script) const {
    SharedTrace trace = run(script, options);
    EXPECT_EQ(trace->outcome.ending, Ending::Finished) << trace->outcome.message;
    EXPECT_EQ(trace->mismatches, 0U);
    return trace;
  }

  RunOptions options;
};

inline std::string stockOutput(LuaVersion version, const std::filesystem::path& script,
                               const std::string& argument = {}) {
  const CommandResult result =
      shell(stockProgram("lua", version) + " '" + script.string() + "' " + argument);
  EXPECT_EQ(result.status, 0);
  return result.output;
}

inline std::string versionLabel(const testing::TestParamInfo<LuaVersion>& info) {
  return "Lua5" + std::string{versionName(info.param).substr(2)};
}

#define ON_EVERY_VERSION(Suite)                                                   \
  struct Suite /* NOLINT(bugprone-macro-parentheses): a name */ : EachVersion {}; \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::ValuesIn(installedVersions()), versionLabel)

template <class E>
struct Found {
  Step step;
  Operation operation;
  E event;
};

template <class E>
std::vector<Found<E>> eventsOf(const SharedTrace& trace) {
  const EventReader reader(trace);
  std::vector<Found<E>> found;
  for (Step step{1}; step <= trace->lastStep(); step = step.next()) {
    const Record record = reader.at(step);
    if (const E* event = std::get_if<E>(&record.event))
      found.push_back({step, record.operation, *event});
  }
  return found;
}

inline TableId tableNamed(const SharedTrace& trace, std::string_view name) {
  return trace->findTable(name, trace->lastStep()).value();
}

inline std::shared_ptr<const TableState> finalState(const SharedTrace& trace,
                                                    std::string_view name) {
  return trace->checkpoints.back().world.share(tableNamed(trace, name));
}

}  // namespace moonscope::test
