#include "tests/support/support.h"

#include <sys/wait.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace moonscope::test {
namespace {

SharedTrace recordOrThrow(const Script& script, const RunOptions& options) {
  RunOptions patient = options;
  if (sanitized && options.limits.time == Limits{}.time) patient.limits.time *= 20;
  Result<SharedTrace> trace = record(script, patient);
  if (!trace) throw std::runtime_error(trace.failure().message);
  return *trace;
}

}  // namespace

std::filesystem::path sourceFolder() { return MOONSCOPE_SOURCE_DIR; }
std::filesystem::path dataFolder() { return sourceFolder() / "tests/data"; }

std::string readFile(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

void writeFile(const std::filesystem::path& path, std::string_view bytes) {
  std::filesystem::create_directories(path.parent_path());
  std::ofstream file(path, std::ios::binary);
  if (!(file << bytes << std::flush)) throw std::runtime_error("cannot write " + path.string());
}

SharedTrace run(std::string_view script, const RunOptions& options) {
  return recordOrThrow({"test.lua", std::string{script}, {}}, options);
}

SharedTrace run(std::string_view script, LuaVersion version) {
  RunOptions options;
  options.version = version;
  return run(script, options);
}

SharedTrace runFile(const std::filesystem::path& path, const RunOptions& options) {
  return recordOrThrow({path.filename(), readFile(path), path.parent_path()}, options);
}

std::string stockProgram(const std::string& name, LuaVersion version) {
  const std::string number{versionName(version)};
  const std::filesystem::path built = sourceFolder() / ".deps" / ("lua" + number) / "src" / name;
  return exists(built) ? "'" + built.string() + "'" : name + number;
}

CommandResult shell(const std::string& command) {
  FILE* pipe = popen(command.c_str(), "r");
  if (pipe == nullptr) throw std::runtime_error("cannot run " + command);
  CommandResult result;
  std::array<char, 4096> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), pipe)) {
    result.output.append(block.data(), count);
  }
  const int status = pclose(pipe);
  result.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  return result;
}

TemporaryFolder::TemporaryFolder() {
  std::string name = std::filesystem::temp_directory_path() / "moonscope-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace moonscope::test
