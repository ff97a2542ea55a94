// Which C name a step gets. sources_test.cpp checks the names against the releases.
#include <array>
#include <set>

#include "tests/core/explain/explaining.h"

namespace moonscope::test {
namespace {

struct Naming {
  std::string_view statement;
  std::array<std::string_view, allVersions.size()> lastFunction;
};

TEST(CNames, FollowTheKeyAndWhoAsks) {
  const std::vector<Naming> namings{
      {"v = t.x",
       {"luaH_getstr", "luaH_getstr", "luaH_getshortstr", "luaH_getshortstr", "luaH_Hgetshortstr"}},
      {"v = t[1]", {"luaH_getnum", "luaH_getint", "luaH_getint", "luaV_fastgeti", "luaH_fastgeti"}},
      {"v = t[1.0]", {"luaH_getnum", "luaH_getint", "luaH_getint", "luaH_getint", "luaH_getint"}},
      {"v = rawget(t, 1)",
       {"luaH_getnum", "luaH_getint", "luaH_getint", "luaH_getint", "luaH_getint"}},
      {"v = heir[1]", {"luaH_getnum", "luaH_getint", "luaH_getint", "luaH_getint", "luaH_getint"}},
      {"v = t[2^40]", {"luaH_get", "luaH_get", "luaH_getint", "luaH_getint", "getintfromhash"}},
      {"v = t[true]", {"luaH_get", "luaH_get", "getgeneric", "getgeneric", "getgeneric"}},
      {"v = t[('k'):rep(41)]",
       {"luaH_getstr", "luaH_get", "getgeneric", "getgeneric", "getgeneric"}},
      {"t.x = 2",
       {"luaV_settable", "luaV_settable", "luaV_fastset", "luaV_finishfastset",
        "luaH_psetshortstr"}},
      {"t[1] = 2",
       {"luaV_settable", "luaV_settable", "luaV_fastset", "luaV_finishfastset", "luaH_fastseti"}},
      {"table.insert(t, 0)",
       {"lua_rawseti", "luaH_setint", "luaV_finishset", "luaH_finishset", "luaH_fastseti"}},
      {"rawset(t, 'x', 2)",
       {"lua_rawset", "lua_rawset", "lua_rawset", "luaH_finishset", "luaH_psetshortstr"}},
      {"t.absent = nil",
       {"newkey", "luaH_newkey", "luaH_newkey", "luaH_newkey", "luaH_psetshortstr"}},
      {"t[nil] = 1", {"luaH_set", "luaH_newkey", "luaH_newkey", "luaH_newkey", "luaH_finishset"}},
      {"v = {}", {"luaH_new", "luaH_new", "luaH_new", "luaH_new", "luaH_new"}},
  };
  for (const LuaVersion version : installedVersions()) {
    if (!isTried(version)) continue;
    for (const Naming& naming : namings) {
      const std::string script =
          "local t, v = {1, nil, x = 1} local heir = setmetatable({}, {__index = t})\n";
      std::string last;
      forEachMoment(run(script + std::string{naming.statement}, version),
                    [&](const Moment& moment, Replay& replay) {
                      last = narrate(moment, replay.events(), english()).outline.function;
                    });
      EXPECT_EQ(last, naming.lastFunction.at(ordinal(version)))
          << naming.statement << " on " << versionName(version);
    }
  }
}

TEST(CNames, AShortExternalKeyIsLookedUpAsALongOne) {
  // What outgrows its buffer on the stack becomes an external string, however little is kept.
  const TemporaryFolder folder;
  writeFile(folder / "key", "moon");
  RunOptions options;
  options.version = installedVersions().back();
  options.trusted = true;
  options.arguments = {folder / "key"};
  Replay replay{
      run("local key, t = io.open(...):read(4096), {moon = 1} local _ = t[key]", options)};
  replay.seek(replay.trace().lastStep());
  EXPECT_EQ(narrate(replay.moment(), replay.events(), english()).outline.function,
            options.version == LuaVersion::Lua55 ? "getgeneric" : "luaH_getshortstr");
}

TEST(CNames, ThePartsOfANewTableComeFromAResize) {
  for (const LuaVersion version : installedVersions()) {
    Replay replay{run("local t = {1}", version)};
    replay.seek(replay.events().nextShown(StepFilter{}, {}).value());
    EXPECT_EQ(narrate(replay.moment(), replay.events(), english()).outline.function,
              version == LuaVersion::Lua51 ? "luaH_new" : "luaH_resize");
  }
}

TEST(CNames, OfStringsAndTheCollectorFollowTheRelease) {
  constexpr std::string_view script = R"(local half = ("x"):rep(30)
local long = half .. half
for i = 1, 300 do local _ = {} end
collectgarbage())";
  constexpr std::array makesLong{"", "luaS_newlstr", "luaS_createlngstrobj", "luaS_createlngstrobj",
                                 "luaS_createlngstrobj"};
  for (const LuaVersion version : installedVersions()) {
    if (!isTried(version)) continue;
    SCOPED_TRACE(versionName(version));
    const SharedTrace trace = runWith(script, {Topic::Strings, Topic::Gc}, version);
    std::string longMaker;
    std::set<std::string> sweepers;
    const auto note = [&](const Moment& moment, Replay& replay) {
      const Outline outline = narrate(moment, replay.events(), english()).outline;
      const auto* strings = std::get_if<event::Strings>(&moment.event);
      if (strings != nullptr && strings->change == StringChange::MadeLong)
        longMaker = outline.function;
      const auto* objects = std::get_if<event::Objects>(&moment.event);
      if (objects != nullptr && objects->change == ObjectChange::Swept)
        sweepers.insert(outline.function);
    };
    forEachMoment(trace, note, Topic::Strings);
    forEachMoment(trace, note, Topic::Gc);
    EXPECT_EQ(longMaker, makesLong.at(ordinal(version)));
    // Minor collections do not go through sweeplist.
    EXPECT_THAT(sweepers, testing::ElementsAre("freeobj"));
  }
}

}  // namespace
}  // namespace moonscope::test
