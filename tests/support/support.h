// What tests of every folder share.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/record/recorder.h"

namespace moonscope::test {

// Sanitized code runs some thirty times slower, so the longest tests take smaller inputs there.
#ifdef __SANITIZE_ADDRESS__
inline constexpr bool sanitized = true;
#else
inline constexpr bool sanitized = false;
#endif

std::filesystem::path sourceFolder();
std::filesystem::path dataFolder();
std::string readFile(const std::filesystem::path& path);
void writeFile(const std::filesystem::path& path, std::string_view bytes);

// The versions that this build has. A strict build has all five or does not configure.
// A suite that calls this shows a skipped test for the one that is missing.
std::vector<LuaVersion> installedVersions();

// These throw if nothing could run.
SharedTrace run(std::string_view script, const RunOptions& options);
SharedTrace run(std::string_view script, LuaVersion version = LuaVersion::Lua54);
SharedTrace runFile(const std::filesystem::path& path, const RunOptions& options);

// The stock "lua" or "luac" of a version, quoted for the shell.
std::string stockProgram(const std::string& name, LuaVersion version);

struct CommandResult {
  int status = 0;
  std::string output;
};
CommandResult shell(const std::string& command);

class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

}  // namespace moonscope::test
