#include "core/record/process/confinement.h"

#include <fcntl.h>
#include <seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <initializer_list>

#include "core/model/numeric.h"

namespace moonscope::worker {

void dieWith(pid_t parent) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(1);
  const rlimit none{0, 0};
  setrlimit(RLIMIT_CORE, &none);
}

bool confineSystemCalls() {
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(EPERM));
  if (filter == nullptr) return false;
  // Older kernels otherwise turn off store speculation under a filter, which is slow.
  seccomp_attr_set(filter, SCMP_FLTATR_CTL_SSB, 1);
  for (const char* call :
       {"read",         "write",          "writev",       "close",       "lseek",
        "fstat",        "newfstatat",     "stat",         "lstat",       "statx",
        "readlink",     "readlinkat",     "getcwd",       "mmap",        "munmap",
        "mremap",       "madvise",        "brk",          "futex",       "clock_gettime",
        "gettimeofday", "time",           "getrandom",    "getpid",      "gettid",
        "rt_sigaction", "rt_sigprocmask", "rt_sigreturn", "sigaltstack", "exit",
        "exit_group"}) {
    seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, seccomp_syscall_resolve_name(call), 0, nullptr);
  }
  const scmp_arg_cmp onlyReading{2, SCMP_CMP_MASKED_EQ, O_ACCMODE | O_CREAT | O_TRUNC, O_RDONLY};
  seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, SCMP_SYS(openat), 1, &onlyReading);
  const scmp_arg_cmp onlyItself{0, SCMP_CMP_EQ, convert<scmp_datum_t>(getpid()), 0};
  seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, SCMP_SYS(tgkill), 1, &onlyItself);
  const bool loaded = seccomp_load(filter) == 0;
  seccomp_release(filter);
  return loaded;
}

}  // namespace moonscope::worker
