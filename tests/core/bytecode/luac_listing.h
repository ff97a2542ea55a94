// What `luac -l -l` says of a script.
#pragma once

#include <regex>
#include <sstream>

#include "tests/support/support.h"

namespace moonscope::test {

struct LuacInstruction {
  std::uint32_t line = 0;
  std::string opcode;
  std::string comment;
};

struct LuacLocal {
  std::string name;
  std::uint32_t first = 0;  // from 1
  std::uint32_t end = 0;
};

struct LuacFunction {
  std::uint32_t firstLine = 0;
  std::vector<LuacInstruction> code;
  std::vector<LuacLocal> locals;
};

// Each function comes before those in it.
inline std::vector<LuacFunction> luacListing(const std::string& script, LuaVersion version) {
  const TemporaryFolder folder;
  writeFile(folder / "script.lua", script);
  std::istringstream lines{
      shell(stockProgram("luac", version) + " -l -l -p " + (folder / "script.lua").string())
          .output};
  const std::regex heading{R"((?:main|function) <.*:(\d+),\d+> .*)"};
  const std::regex instruction{R"(\t\d+\t\[(\d+)\]\t(\w+)[^;]*(?:; (.*))?)"};
  const std::regex local{R"(\t\d+\t(.+)\t(\d+)\t(\d+))"};
  const auto number = [](const auto& digits) { return convert<std::uint32_t>(std::stoul(digits)); };
  std::vector<LuacFunction> functions;
  bool inLocals = false;
  for (std::string line; std::getline(lines, line);) {
    std::smatch match;
    if (!line.starts_with('\t')) inLocals = line.starts_with("locals");
    if (std::regex_match(line, match, heading)) functions.push_back({number(match[1])});
    if (std::regex_match(line, match, instruction))
      functions.back().code.push_back({number(match[1]), match[2], match[3]});
    if (inLocals && std::regex_match(line, match, local))
      functions.back().locals.push_back({match[1], number(match[2]), number(match[3])});
  }
  return functions;
}

}  // namespace moonscope::test
