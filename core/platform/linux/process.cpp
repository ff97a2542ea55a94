#include "core/platform/process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <system_error>
#include <utility>
#include <vector>

#include "core/base/numeric.h"
#include "core/platform/linux/worker_line.h"

namespace moonscope {
namespace {

[[noreturn]] void failWith(int error) { throw std::system_error(error, std::generic_category()); }

// Held above the numbers that the worker expects, so that placing one cannot overwrite another.
class Descriptor {
 public:
  explicit Descriptor(int opened) {
    if (opened < 0) failWith(errno);
    number_ = fcntl(opened, F_DUPFD_CLOEXEC, worker_line::fromWorker + 1);
    close(opened);
    if (number_ < 0) failWith(errno);
  }
  ~Descriptor() { close(number_); }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  int number() const { return number_; }
  int release() { return std::exchange(number_, -1); }

 private:
  int number_ = -1;
};

// The environment may hold secrets, and whatever a script reads can end up in its trace.
std::vector<char*> environmentFor(const WorkerLaunch& launch) {
  constexpr std::array<std::string_view, 4> harmless{"LUA_PATH", "LANG=", "LC_", "TZ="};
  // Large model tables are read at random, which is much quicker on huge pages.
  static std::string hugePages = "GLIBC_TUNABLES=glibc.malloc.hugetlb=1";
  std::vector<char*> variables{hugePages.data()};
  for (char** variable = environ; *variable != nullptr; ++variable) {
    const auto names = [&](std::string_view start) {
      return std::string_view{*variable}.starts_with(start);
    };
    if (launch.seesEnvironment || std::any_of(harmless.begin(), harmless.end(), names)) {
      variables.push_back(*variable);
    }
  }
  variables.push_back(nullptr);
  return variables;
}

// A worker that has not yet set its handlers must not die of a signal meant for them.
void blockProtocolSignals(posix_spawnattr_t& attributes) {
  sigset_t blocked;
  sigemptyset(&blocked);
  sigaddset(&blocked, worker_line::flushSignal);
  sigaddset(&blocked, worker_line::stopSignal);
  posix_spawnattr_setsigmask(&attributes, &blocked);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
}

}  // namespace

struct WorkerProcess::Line {
  int id = 0;
  int incoming = -1;
  int outgoing = -1;
  std::string message;
  std::string_view unsent;
};

WorkerProcess::WorkerProcess(const WorkerLaunch& launch) : line_(std::make_unique<Line>()) {
  // A socket, because writing to a pipe whose worker has died would raise SIGPIPE.
  std::array<int, 2> sockets{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()) != 0) failWith(errno);
  const Descriptor request(sockets[0]);
  Descriptor messages(sockets[1]);
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) failWith(errno);
  Descriptor reading(ends[0]);
  const Descriptor writing(ends[1]);
  // A deep pipe lets the worker run ahead. Where the system refuses, it only waits more.
  fcntl(reading.number(), F_SETPIPE_SZ, 1 << 20);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (!launch.readsStandardInput) {
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  }
  // Programs that a trusted script starts must not write into a result on standard output.
  posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, request.number(), worker_line::toWorker);
  posix_spawn_file_actions_adddup2(&actions, writing.number(), worker_line::fromWorker);
  posix_spawn_file_actions_addclosefrom_np(&actions, worker_line::fromWorker + 1);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  blockProtocolSignals(attributes);

  std::string program = launch.program;
  std::string parent = std::to_string(getpid());
  const std::array<char*, 3> arguments{program.data(), parent.data(), nullptr};
  const int error = posix_spawn(&line_->id, program.c_str(), &actions, &attributes,
                                arguments.data(), environmentFor(launch).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) failWith(error);
  line_->incoming = reading.release();
  line_->outgoing = messages.release();
}

WorkerProcess::~WorkerProcess() {
  if (line_->id != 0) {
    nudge(Nudge::Kill);
    waitpid(line_->id, nullptr, 0);
  }
  close(line_->incoming);
  close(line_->outgoing);
}

void WorkerProcess::send(std::string bytes) {
  line_->message = std::move(bytes);
  line_->unsent = line_->message;
}

bool WorkerProcess::isSending() const { return !line_->unsent.empty(); }

// It reports that itself, and a full pipe only makes it wait.
bool WorkerProcess::ranOutOfMemory() const { return false; }

std::optional<std::size_t> WorkerProcess::read(std::span<char> into,
                                               std::chrono::milliseconds patience) {
  std::array<pollfd, 2> wanted{
      {{line_->incoming, POLLIN, 0}, {line_->unsent.empty() ? -1 : line_->outgoing, POLLOUT, 0}}};
  if (poll(wanted.data(), wanted.size(), convert<int>(patience.count())) <= 0) return std::nullopt;
  if (wanted[1].revents != 0) {
    const ssize_t sent = ::send(line_->outgoing, line_->unsent.data(), line_->unsent.size(),
                                MSG_DONTWAIT | MSG_NOSIGNAL);
    line_->unsent.remove_prefix(sent < 0 ? line_->unsent.size() : sent);
  }
  if (wanted[0].revents == 0) return std::nullopt;
  return std::max<ssize_t>(::read(line_->incoming, into.data(), into.size()), 0);
}

void WorkerProcess::nudge(Nudge nudge) const {
  constexpr std::array signals{worker_line::flushSignal, worker_line::stopSignal, SIGKILL};
  kill(line_->id, signals.at(ordinal(nudge)));
}

std::string WorkerProcess::finish() {
  int status = 0;
  // It has closed its pipe, so it is either gone or of no more use.
  nudge(Nudge::Kill);
  waitpid(std::exchange(line_->id, 0), &status, 0);
  if (WIFEXITED(status)) return fmt::format("status {}", WEXITSTATUS(status));
  return fmt::format("signal {} ({})", WTERMSIG(status), sigdescr_np(WTERMSIG(status)));
}

}  // namespace moonscope
