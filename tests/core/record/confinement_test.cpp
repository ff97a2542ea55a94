// The sandbox's second wall, alone: what native code in a worker could do.
#include "core/platform/sandbox.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <functional>
#include <map>

#include "core/platform/memory.h"
#include "tests/core/record/each_version.h"

namespace moonscope::test {
namespace {

bool succeedsInChild(const std::function<bool()>& attempt) {
  const pid_t child = fork();
  if (child == 0) _exit(attempt() ? 0 : 1);
  int status = 0;
  waitpid(child, &status, 0);
  EXPECT_TRUE(WIFEXITED(status));
  return status == 0;
}

TEST(Confinement, DeniesWhatTheSameCodeCouldOtherwiseDo) {
  const TemporaryFolder folder;
  const std::string file = folder / "secret.lua";
  const std::string link = folder / "link";
  const std::string made = folder / "made";
  writeFile(file, "classified");
  std::filesystem::create_symlink(file, link);
  const int inherited = open(file.c_str(), O_RDWR | O_CLOEXEC);
  const pid_t parent = getpid();
  std::array<char, 4> bytes{};
  struct stat status {};
  const std::map<std::string, std::function<bool()>> attempts{
      {"read a file", [&] { return open(file.c_str(), O_RDONLY) >= 0; }},
      {"list a folder", [&] { return open(folder.path().c_str(), O_DIRECTORY) >= 0; }},
      {"make a file", [&] { return open(made.c_str(), O_WRONLY | O_CREAT, 0600) >= 0; }},
      {"look at a file", [&] { return stat(file.c_str(), &status) == 0; }},
      {"test for a file", [&] { return access(file.c_str(), F_OK) == 0; }},
      {"read a link", [&] { return readlink(link.c_str(), bytes.data(), bytes.size()) > 0; }},
      {"read an open file", [&] { return read(inherited, bytes.data(), 1) == 1; }},
      {"write to an open file", [&] { return write(inherited, "c", 1) == 1; }},
      {"map an open file",
       [&] { return mmap(nullptr, 1, PROT_READ, MAP_PRIVATE, inherited, 0) != MAP_FAILED; }},
      {"load a library", [] { return dlmopen(LM_ID_BASE, C_MODULE, RTLD_LAZY) != nullptr; }},
      {"make a socket", [] { return socket(AF_UNIX, SOCK_STREAM, 0) >= 0; }},
      {"signal the program", [&] { return kill(parent, 0) == 0; }},
      {"start a program", [] { return execl("/bin/true", "true", nullptr) != -1; }},
  };
  const auto confine = [] { return host::enterSandbox({}); };
  EXPECT_TRUE(succeedsInChild(confine));
  for (const auto& each : attempts) {
    EXPECT_TRUE(succeedsInChild(each.second)) << each.first;
    EXPECT_FALSE(succeedsInChild([&] { return !confine() || each.second(); })) << each.first;
  }
  close(inherited);
}

TEST(Arena, FallsBackToAnAddressOf39BitsWithTheSameLowBits) {
  if (sanitized) GTEST_SKIP() << "the sanitizer has taken that address";
  EXPECT_TRUE(succeedsInChild([] {
    const std::uintptr_t usual = host::openArena().value();
    const std::uintptr_t low = host::openArena().value();
    return low >> 38U == 0 && convert<std::uint32_t>(low) == convert<std::uint32_t>(usual);
  }));
}

int filtersOf(const std::string& process) {
  return std::stoi(
      shell("awk '/^Seccomp_filters/ {print $2}' /proc/" + process + "/status").output);
}

ON_EVERY_VERSION(ConfinedWorker);

TEST_P(ConfinedWorker, HasTheFilterWhileItsScriptRunsUnlessTrusted) {
  for (const bool trusted : {false, true}) {
    options.trusted = trusted;
    std::stop_source stop;
    int added = -1;
    const auto look = [&](Stream /*stream*/, std::string_view /*bytes*/) {
      const int worker = std::stoi(readFile("/proc/thread-self/children"));
      added = filtersOf(std::to_string(worker)) - filtersOf("self");
      stop.request_stop();
    };
    ASSERT_TRUE(record({"test.lua", "io.write('up') while true do end", {}}, options,
                       {look, {}, stop.get_token()}));
    EXPECT_EQ(added, trusted ? 0 : 1);
  }
}

}  // namespace
}  // namespace moonscope::test
