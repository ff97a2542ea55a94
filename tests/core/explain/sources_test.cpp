// The C names and struct layouts that are shown, against each release's own source, which
// scripts/setup unpacks.
#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <iterator>
#include <map>
#include <set>
#include <sstream>

#include "tests/core/explain/explaining.h"
#include "tests/core/record/each_version.h"

namespace moonscope::test {
namespace {

using NameSet = std::set<std::string, std::less<>>;

struct Sources : EachVersion {
  std::string outputOf(const std::string& command) const {
    const CommandResult result =
        shell(fmt::format("cd '{}' && ({}) 2>&1", source.string(), command));
    if (result.status != 0) throw std::runtime_error(result.output);
    return result.output;
  }

  // Outside comments.
  NameSet identifiers() const {
    std::istringstream words{outputOf(
        "cat *.h *.c | cc -fpreprocessed -dD -E -w - | tr -cs 'A-Za-z0-9_' '\\n' | sort -u")};
    return {std::istream_iterator<std::string>{words}, {}};
  }

  auto recordedNames() const {
    return std::bit_cast<std::array<CName, sizeof(CNames) / sizeof(CName)>>(release.names);
  }

  const std::filesystem::path source =
      sourceFolder() / fmt::format(".deps/lua{}/src", versionName(GetParam()));
  const std::filesystem::path witnesses = sourceFolder() / "tests/core/explain/witnesses";
  const Release& release = releaseOf(GetParam());
  const TemporaryFolder folder;
};
INSTANTIATE_TEST_SUITE_P(, Sources, testing::ValuesIn(installedVersions()), versionLabel);

TEST_P(Sources, HaveEveryNameOfTheReleasesRecord) {
  const NameSet words = identifiers();
  for (const CName name : recordedNames()) {
    EXPECT_TRUE(name.empty() || words.contains(name)) << name;
  }
}

TEST_P(Sources, HaveEveryFieldAtItsOffsetAndSize) {
  // Pictures leave out the unions that some fields lie in.
  std::string checks = R"(#include "lstate.h"
#define AT(path, offset, size) if constexpr (requires(S s) { s.path; }) \
  return offsetof(S, path) == offset && (size == 0 || sizeof(S{}.path) == size); else
#define FIELD(Struct, name, ...) static_assert([]<class S = Struct> { AT(name, __VA_ARGS__) \
  AT(u.name, __VA_ARGS__) AT(tsv.name, __VA_ARGS__) AT(uv.name, __VA_ARGS__) \
  AT(i_key.nk.name, __VA_ARGS__) return false; }(), #Struct "." #name);
)";
  for (std::size_t index = 0; index < namesOf(Struct{}).size(); ++index) {
    const auto which = convert<Struct>(index);
    const StructLayout& layout = release.structs[which];
    if (which <= Struct::Table)
      checks += fmt::format("static_assert(sizeof({}) == {});\n", layout.name, layout.size);
    if (which == Struct::ArrayValue || which == Struct::ArrayTag) continue;  // no structs
    for (const StructField& field : layout.fields()) {
      checks += field.name == "getstr()" ? fmt::format(
                                               "auto text{0}(TString* s) {{ return getstr(s); }}\n"
                                               "static_assert(sizeof(TString) == {1});\n",
                                               index, field.offset)
                                         : fmt::format("FIELD({}, {}, {}, {})\n", layout.name,
                                                       field.name, field.offset, field.size);
    }
  }
  writeFile(folder / "checks.cpp", checks);
  EXPECT_EQ(outputOf("c++ -std=c++20 -fsyntax-only -I. " + (folder / "checks.cpp").string()), "");
}

// A function that a step names has run during that step's line. Any other name is a macro, a case
// of the interpreter's loop, a type or a field.
TEST_P(Sources, RunTheFunctionThatEachStepNames) {
  const std::string tracer = folder / "tracer";
  outputOf(
      fmt::format("cc -w -no-pie -finstrument-functions -DLUA_COMPAT_5_2 -I. -o {} '{}' $(ls l*.c "
                  "| grep -v '^luac\\?.c') -lm",
                  tracer, (witnesses / "call_tracer.c").string()));
  std::map<std::uint64_t, std::string> functionAt;
  NameSet functions;
  std::istringstream symbols{outputOf("nm -t d " + tracer + " | grep -i ' t '")};
  for (std::string address, kind, name; symbols >> address >> kind >> name;) {
    functionAt[std::stoull(address)] = *functions.insert(name).first;
  }

  const std::filesystem::path script = folder / "script.lua";
  writeFile(script,
            readFile(witnesses / "c_names.lua") +
                (GetParam() >= LuaVersion::Lua55 ? ";(function(...t) return t end)(1)" : ""));
  std::map<std::uint32_t, NameSet> ran;
  std::istringstream calls{
      outputOf(fmt::format("{0} '{1}' >{0}.out && sort -u {0}.out", tracer, script.string()))};
  std::uint64_t address = 0;
  std::string mark;
  for (std::uint32_t line = 0; calls >> mark >> line >> address;) {
    ran[line].insert(std::prev(functionAt.upper_bound(address))->second);
  }

  options.trusted = true;
  for (const Topic topic : allTopics) options.topics.add(topic);
  const SharedTrace trace = runClean(readFile(script));
  std::map<std::string, std::set<std::uint32_t>> named;
  for (const Topic topic : allTopics) {
    forEachMoment(
        trace,
        [&](const Moment& moment, Replay& replay) {
          const Site& site = trace->site(moment.operation.site);
          const Outline outline = narrate(moment, replay.events(), english()).outline;
          if (site.source == SourceId{0}) named[outline.function].insert(site.line);
        },
        topic);
  }
  named.erase("");
  const NameSet words = identifiers();
  for (const auto& [name, lines] : named) {
    EXPECT_TRUE(words.contains(name)) << name;
    for (const std::uint32_t line : lines) {
      EXPECT_TRUE(!functions.contains(name) || ran[line].contains(name)) << name << ":" << line;
    }
  }
  // So that the script keeps up with the record. No step of 5.1 has this one.
  if (GetParam() == LuaVersion::Lua51) named["mainposition"] = {};
  for (const CName name : recordedNames()) {
    EXPECT_TRUE(!functions.contains(name) || named.contains(std::string{name})) << name;
  }
}

}  // namespace
}  // namespace moonscope::test
