#include <fmt/core.h>
#include <gmock/gmock.h>

#include <map>
#include <sstream>

#include "tests/support/support.h"

namespace moonscope::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Installation : public testing::Test {
 protected:
  std::string outputOf(const std::string& command) const {
    const CommandResult result = shell(
        fmt::format("cd '{}' && export LC_ALL=C.UTF-8 build='{}' source='{}' && ({}) 2>&1",
                    folder.path().string(), MOONSCOPE_BUILD_DIR, sourceFolder().string(), command));
    if (result.status != 0) throw std::runtime_error(command + " failed: " + result.output);
    return result.output;
  }

  // Moved after installing, so that no path fixed at that time can help it.
  void install() const {
    outputOf(R"(cmake --install "$build" --prefix "$PWD/first" && mv first usr)");
  }

  void expectWorkingProgram() const {
    writeFile(folder / "a.lua", "t = {1} t.x = 2");
    for (const LuaVersion version : installedVersions()) {
      EXPECT_THAT(outputOf(fmt::format("usr/bin/moonscope layout a.lua --table t --lua {}",
                                       versionName(version))),
                  HasSubstr("1 of 1 node"));
      EXPECT_THAT(outputOf(fmt::format("usr/bin/moonscope explain a.lua --source --lua {}",
                                       versionName(version))),
                  testing::ContainsRegex("ltable.c:[0-9]+ rehash"));
    }
    EXPECT_THAT(outputOf("usr/bin/moonscope render a.lua -o a.html --lang zh && cat a.html"),
                HasSubstr("哈希部分"));
    EXPECT_EQ(outputOf(R"(diff -r "$source/assets" usr/share/moonscope && find usr -type l)"), "");
    // Nothing leads back to the checkout or the build.
    EXPECT_THAT(
        outputOf("ldd usr/bin/* usr/libexec/moonscope/worker-* && "
                 "strings usr/bin/* usr/libexec/moonscope/* | sed -n '/^\\//p'"),
        AllOf(Not(HasSubstr(sourceFolder().string() + "/")), Not(HasSubstr(MOONSCOPE_BUILD_DIR))));
  }

  void expectNotices() const {
    EXPECT_EQ(outputOf(R"(diff "$source/LICENSE" usr/share/doc/moonscope/copyright)"), "");
    std::map<std::string, std::string> holders{{"libcli11-dev", "University of Cincinnati"},
                                               {"libfmt-dev", "Victor Zverovich"},
                                               {"libimgui-dev", "Omar Cornut"},
                                               {"libstb-dev", "Sean Barrett"},
                                               {"libutfcpp-dev", "Nemanja Trifunovic"},
                                               {"nlohmann-json3-dev", "Niels Lohmann"},
                                               {"python3-glad", "David Herberth"}};
    for (const LuaVersion version : installedVersions()) {
      holders[fmt::format("lua{}", versionName(version))] = "PUC-Rio";
      EXPECT_THAT(readFile(folder / "usr/share/moonscope-lua" / versionName(version) / "lua.h"),
                  HasSubstr("Permission is hereby granted"));
    }
    for (const auto& [name, holder] : holders) {
      EXPECT_THAT(readFile(folder / "usr/share/doc/moonscope/notices" / name),
                  AllOf(HasSubstr(holder), testing::ContainsRegex("Permission|Redistribution")))
          << name;
    }
  }

  const TemporaryFolder folder;
};

TEST_F(Installation, RunsFromWhereverItIsPut) {
  install();
  expectWorkingProgram();
  expectNotices();
  EXPECT_EQ(outputOf("desktop-file-validate usr/share/applications/moonscope.desktop"), "");
  EXPECT_TRUE(exists(folder / "usr/share/icons/hicolor/scalable/apps/moonscope.svg"));
}

TEST_F(Installation, TheManualsCoverEveryOption) {
  install();
  const std::string manual = outputOf(R"(sed 's/\\-/-/g' usr/share/man/man1/moonscope.1)");
  const std::string pages = outputOf(R"(cat "$source/docs/commands.md" "$source/docs/figures.md")");
  std::istringstream options(
      outputOf("for command in '' trace layout explain profile compare render versions; do "
               "usr/bin/moonscope $command --help; done | grep -oE -e '--[a-z][a-z-]+' | sort -u"));
  int count = 0;
  for (std::string option; options >> option; ++count) {
    EXPECT_THAT(manual, HasSubstr(option));
    EXPECT_THAT(pages, HasSubstr(option));
  }
  EXPECT_GT(count, 15);
}

TEST_F(Installation, TheExampleBuildsAgainstTheLibrary) {
  install();
  outputOf(
      R"(cp -r "$source/examples/print_events" example && )"
      R"(cmake -S example -B made -G Ninja -DCMAKE_PREFIX_PATH="$PWD/usr" && cmake --build made)");
  EXPECT_THAT(outputOf("made/print_events"),
              HasSubstr(R"({"type":"relocate","key":121,"from":6,"to":5})"));
}

TEST_F(Installation, TheDebianPackageNamesWhatItNeedsAndRuns) {
  outputOf(R"(cpack --config "$build/CPackConfig.cmake" -B . && dpkg-deb -x moonscope_*.deb .)");
  EXPECT_THAT(outputOf("dpkg-deb -f moonscope_*.deb Depends"),
              AllOf(HasSubstr("libcairo2"), HasSubstr("libcgif"), HasSubstr("libglfw3"),
                    HasSubstr("libseccomp2"), HasSubstr("fonts-inter"), Not(HasSubstr("-dev"))));
  expectWorkingProgram();
  expectNotices();
  EXPECT_THAT(outputOf("dpkg-deb -c libmoonscope-dev_*.deb"),
              AllOf(HasSubstr("MoonscopeConfig.cmake"), HasSubstr("libmoonscope-dev/copyright"),
                    HasSubstr("notices/nlohmann-json3-dev")));
}

}  // namespace
}  // namespace moonscope::test
