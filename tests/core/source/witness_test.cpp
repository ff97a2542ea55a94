// Each step's line and variables, against probes in the Lua that runs the script.
#include "tests/core/source/witness.h"

#include <fmt/format.h>

#include "tests/core/record/each_version.h"
#include "tests/support/random_script.h"

namespace moonscope::test {
namespace {

using testing::IsEmpty;

struct Probed : EachVersion {
  Probed() { options.limits.time = std::chrono::minutes{4}; }

  void tryWhole(std::string_view script) {
    witness(runClean(readFile(sourceFolder() / "tests/core" / script)), shelf, testimony);
  }

  // A script may be cut short, or be meant for other versions.
  void tryFolder(const std::filesystem::path& folder) {
    for (const auto& entry : std::filesystem::directory_iterator{folder}) {
      if (entry.path().extension() != ".lua") continue;
      const SharedTrace trace = runFile(entry.path(), options);
      EXPECT_EQ(trace->mismatches, 0U) << entry.path();
      EXPECT_NE(trace->outcome.ending, Ending::Crashed) << entry.path();
      witness(trace, shelf, testimony);
    }
  }

  void expectNoFault() const {
    EXPECT_THAT(testimony.faults, IsEmpty());
    EXPECT_GT(testimony.confirmed.size(), 100U);
    // A snapshot has no line, and a table that is weak both ways has two. So has the reading of a
    // slot by a C function that could be asking raw or not. A flag can spare Lua the search for a
    // metamethod that is missing.
    std::vector<std::string> excused{"consult",         "consult from C", "snapshot",
                                     "snapshot from C", "clear_weak",     "clear_weak from C",
                                     "read from C"};
    if (releaseOf(GetParam()).traits.weakKeysDangle) {
      excused.insert(excused.end(), {"kill_key", "kill_key from C"});
    }
    EXPECT_THAT(testimony.withoutLine, testing::IsSubsetOf(excused));
  }

  SourceShelf shelf{MOONSCOPE_LUA_TEXT};
  Testimony testimony;
};
INSTANTIATE_TEST_SUITE_P(, Probed, testing::ValuesIn(installedVersions()), versionLabel);

TEST_P(Probed, TheLessonsPuzzlesAndRandomScriptsRanAsShown) {
  options.limits.events = sanitized ? 1'000 : 30'000;
  tryFolder(dataFolder() / "puzzles");
  for (options.seed = 1; options.seed <= (sanitized ? 2 : 20); ++options.seed) {
    const Collector collector = options.seed % 2 == 0 ? Collector::Running : Collector::Stopped;
    witness(run(randomScript({options.seed, 6, 60, collector}), options), shelf, testimony);
  }
  options.topics.add(Topic::Strings);
  tryFolder(sourceFolder() / "assets/lessons");
  expectNoFault();
}

TEST_P(Probed, EveryPlaceAndVariableIsReachedAndRanAsShown) {
  options.trusted = true;
  tryWhole("source/corners.lua");
  options.topics.add(Topic::Strings);
  options.topics.add(Topic::Values);
  tryWhole("explain/witnesses/c_names.lua");
  tryWhole("source/topic_corners.lua");
  expectNoFault();

  CSource source{std::filesystem::path{MOONSCOPE_LUA_TEXT} / versionName(GetParam())};
  for (const SourcePlace& place : sourcePlacesOf(GetParam())) {
    const std::optional<SourceView> view = locate(source, place);
    const std::string name = fmt::format("{}: {}", place.function, place.path);
    ASSERT_TRUE(view) << name;
    EXPECT_TRUE(testimony.confirmed.contains(labelOf(*view))) << name;
    for (const Watch& watch : place.watches) {
      EXPECT_TRUE(testimony.confirmed.contains(fmt::format("{} {}", labelOf(*view), watch.name)))
          << name << ": " << watch.name;
    }
  }
}

TEST_P(Probed, AShiftedLineOrAWrongValueIsNoticed) {
  const SharedTrace trace = runFile(sourceFolder() / "tests/core/source/corners.lua", options);
  const auto faultsWith = [&](const std::function<void(SourceView&)>& alter) {
    Testimony altered;
    witness(trace, shelf, altered, alter);
    return altered.faults.size();
  };
  EXPECT_EQ(faultsWith({}), 0U);

  // The two branches of a bisection are neighbours, and both have a probe.
  std::size_t bisections = 0;
  const std::size_t shifted = faultsWith([&](SourceView& view) {
    if (!view.file().line(view.line.value()).ends_with("i = m;")) return;
    view.line = view.line.value() - 1;
    ++bisections;
  });
  EXPECT_GT(bisections, 0U);
  EXPECT_GE(shifted, bisections);

  std::size_t changed = 0;
  const std::size_t wrong = faultsWith([&](SourceView& view) {
    const auto home = std::ranges::find(view.variables, "mp", &CVariable::name);
    if (home == view.variables.end()) return;
    *home = {"mp", fmt::format("node {}", home->place.value().index + 1)};
    ++changed;
  });
  EXPECT_GT(changed, 0U);
  EXPECT_GE(wrong, changed);
}

}  // namespace
}  // namespace moonscope::test
