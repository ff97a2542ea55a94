// Counts, causes, modes and behaviour in the sentences, against what stock Lua observes.
// The cases, and how they are written, are in witnesses/.
#include <map>
#include <sstream>

#include "core/explain/compare/comparison.h"
#include "core/explain/profile/profile.h"
#include "tests/core/explain/explaining.h"

namespace moonscope::test {
namespace {

struct Claim {
  std::string name;
  std::string view;
  std::vector<LuaVersion> versions;
  std::string script;
  std::string witness;
};
void PrintTo(const Claim& claim, std::ostream* out) { *out << claim.name; }

std::filesystem::path witnessFile(std::string_view name) {
  return sourceFolder() / fmt::format("tests/core/explain/witnesses/{}.lua", name);
}

std::vector<Claim> readClaims() {
  std::vector<Claim> claims;
  std::istringstream lines{readFile(witnessFile("table_claims")) +
                           readFile(witnessFile("topic_claims"))};
  std::string preamble;
  std::string* part = &preamble;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("--- ")) {
      Claim& claim = claims.emplace_back();
      std::string first{versionName(allVersions.front())};
      std::string last{versionName(allVersions.back())};
      std::istringstream{line.substr(4)} >> claim.name >> claim.view >> first >> last;
      for (const LuaVersion version : allVersions) {
        if (versionName(version) >= first && versionName(version) <= last)
          claim.versions.push_back(version);
      }
      part = &claim.script;
    } else if (line == "-- witness") {
      part = &claims.back().witness;
    } else {
      *part += line + '\n';
    }
  }
  return claims;
}

class Claims : public testing::TestWithParam<Claim> {
 protected:
  static std::string toldOn(LuaVersion version) {
    const Claim& claim = GetParam();
    RunOptions options;
    options.version = version;
    options.trusted = true;
    for (const Topic topic : allTopics) {
      if (namesOf(topic).at(ordinal(topic)) != claim.view) continue;
      options.topics.add(topic);
      return transcript(run(claim.script, options), english(), topic);
    }
    const SharedTrace trace = run(claim.script, options);
    std::string told;
    if (claim.view == "profile") {
      for (const Finding& finding : profileOf(trace, english()).findings) {
        told += fmt::format("{}. {} {}\n", finding.title, finding.evidence, finding.remedy);
      }
      return told;
    }
    for (const LuaVersion other : claim.versions) {
      if (other > installedVersions().back()) continue;
      const Comparison comparison{{trace, run(claim.script, other)}};
      told += comparison.firstDifference(english()).value_or(Difference{}).why + '\n';
      told += comparison.firstVisibleDifference(english()).value_or(Difference{}).why + '\n';
    }
    return told;
  }

  // Each phrase, and whether it is true.
  static std::multimap<std::string, bool> observedOn(LuaVersion version) {
    const TemporaryFolder folder;
    writeFile(folder / "script.lua", GetParam().script);
    writeFile(folder / "both.lua", GetParam().script + GetParam().witness);
    const CommandResult result = shell(fmt::format(
        "cd {0} && {1} -l -p script.lua >listing && {2} -e \"dofile[[{3}]]\" both.lua 2>&1",
        folder.path().string(), stockProgram("luac", version), stockProgram("lua", version),
        witnessFile("observing").string()));
    if (result.status != 0) throw std::runtime_error(result.output);
    std::multimap<std::string, bool> phrases;
    std::istringstream lines{result.output};
    for (std::string line; std::getline(lines, line);) {
      phrases.emplace(line.substr(1), line.starts_with('+'));
    }
    return phrases;
  }
};
INSTANTIATE_TEST_SUITE_P(, Claims, testing::ValuesIn(readClaims()),
                         testing::PrintToStringParamName());

TEST_P(Claims, AgreeWithStockLua) {
  std::map<std::string, bool> everTrue;
  for (const LuaVersion version : GetParam().versions) {
    if (version > installedVersions().back()) return;
    const std::string told = toldOn(version);
    std::string faults;
    for (const auto& [phrase, isTrue] : observedOn(version)) {
      everTrue[phrase] |= isTrue;
      if ((told.find(phrase) != std::string::npos) != isTrue)
        faults += (isTrue ? "not said: " : "false: ") + phrase + '\n';
    }
    EXPECT_TRUE(faults.empty()) << faults << "Lua " << versionName(version) << " is told as:\n"
                                << told;
  }
  // A phrase that is never true could be one that no sentence has.
  EXPECT_THAT(everTrue, AllOf(Not(IsEmpty()), testing::Each(testing::Pair(testing::_, true))));
}

}  // namespace
}  // namespace moonscope::test
