#include "core/record/confinement/confinement.h"

#include <seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cerrno>
#include <clocale>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <initializer_list>

#include "core/record/protocol.h"

namespace moonscope::worker {

void dieWith(pid_t parent) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(1);
  const rlimit none{0, 0};
  setrlimit(RLIMIT_CORE, &none);
}

bool confineSystemCalls() {
  // The C library reads the time zone and the locale when first asked. Without TZ it would look at
  // the zone's file again at every call.
  setenv("TZ", ":/etc/localtime", 0);
  tzset();
  std::setlocale(LC_ALL, "");
  std::setlocale(LC_ALL, "C");

  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(EPERM));
  if (filter == nullptr) return false;
  // Older kernels otherwise turn off store speculation under a filter, which is slow.
  seccomp_attr_set(filter, SCMP_FLTATR_CTL_SSB, 1);
  const auto allow = [&](const char* call, std::initializer_list<scmp_arg_cmp> conditions = {}) {
    seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, seccomp_syscall_resolve_name(call),
                           conditions.size(), std::data(conditions));
  };
  const auto firstIs = [](int number) {
    return scmp_arg_cmp{0, SCMP_CMP_EQ, convert<scmp_datum_t>(number), 0};
  };
  for (const char* call : {"munmap", "mremap", "brk", "futex", "clock_gettime", "gettimeofday",
                           "time", "getrandom", "getpid", "gettid", "rt_sigaction",
                           "rt_sigprocmask", "rt_sigreturn", "sigaltstack", "exit", "exit_group"}) {
    allow(call);
  }
  allow("mmap", {{2, SCMP_CMP_MASKED_EQ, PROT_EXEC, 0},
                 {3, SCMP_CMP_MASKED_EQ, MAP_ANONYMOUS, MAP_ANONYMOUS}});
  for (const int advice : {MADV_DONTNEED, MADV_HUGEPAGE, MADV_NOHUGEPAGE}) {
    allow("madvise", {{2, SCMP_CMP_EQ, convert<scmp_datum_t>(advice), 0}});
  }
  allow("read", {firstIs(STDIN_FILENO)});
  allow("lseek", {firstIs(STDIN_FILENO)});
  allow("read", {firstIs(protocol::requestDescriptor)});
  allow("writev", {firstIs(protocol::framesDescriptor)});
  allow("tgkill", {firstIs(getpid())});
#ifdef __SANITIZE_ADDRESS__
  allow("write", {firstIs(STDERR_FILENO)});
#endif
  const bool loaded = seccomp_load(filter) == 0;
  seccomp_release(filter);
  return loaded;
}

}  // namespace moonscope::worker
