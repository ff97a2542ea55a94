#include "core/platform/sandbox.h"

#include <seccomp.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <initializer_list>
#include <optional>

#include "core/base/numeric.h"
#include "core/platform/file_stream.h"
#include "core/platform/linux/host/library.h"
#include "core/platform/linux/worker_line.h"

namespace moonscope::host {
namespace {

std::optional<Gatekeeper> keeper;
// Never destroyed: finalizers can run while the process exits.
std::string& loaderError = *new std::string;

char* libraryDlerror() {
  static const auto real = fromLibrary<char*()>("dlerror");
  return real();
}
// The first call's dlsym would clear the error that it is asked for.
[[maybe_unused]] const char* const firstDlerror = libraryDlerror();

std::string resolved(const char* name, const char* mode) {
  return mode[0] == 'r' && resolveFile != nullptr ? resolveFile(name) : name;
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
  allow("read", {firstIs(worker_line::toWorker)});
  allow("writev", {firstIs(worker_line::fromWorker)});
  allow("tgkill", {firstIs(getpid())});
#ifdef __SANITIZE_ADDRESS__
  allow("write", {firstIs(STDERR_FILENO)});
#endif
  const bool loaded = seccomp_load(filter) == 0;
  seccomp_release(filter);
  return loaded;
}

}  // namespace

std::optional<FileText> fileAtHand(std::string_view /*name*/) { return std::nullopt; }

bool enterSandbox(Gatekeeper gatekeeper) {
  keeper = gatekeeper;
  return confineSystemCalls();
}

extern "C" {

FILE* fopen(const char* name, const char* mode) {
  if (keeper) return streamOf(keeper->readFile(name));
  return fromLibrary<FILE*(const char*, const char*)>("fopen")(resolved(name, mode).c_str(), mode);
}

FILE* fopen64(const char* name, const char* mode) { return fopen(name, mode); }

// Lua reopens a file to read it from its start as a binary chunk, which lua_load then refuses.
FILE* freopen(const char* name, const char* mode, FILE* stream) {
  if (keeper) {
    std::rewind(stream);
    return stream;
  }
  const auto real = fromLibrary<FILE*(const char*, const char*, FILE*)>("freopen");
  return real(resolved(name, mode).c_str(), mode, stream);
}

FILE* freopen64(const char* name, const char* mode, FILE* stream) {
  return freopen(name, mode, stream);
}

// Every route to native code ends here: package.loadlib, and both searchers of C modules.
void* dlopen(const char* name, int flags) noexcept {
  if (!keeper) return fromLibrary<void*(const char*, int)>("dlopen")(name, flags);
  loaderError = keeper->refuseLibrary(name);
  return nullptr;
}

char* dlerror() noexcept { return keeper ? loaderError.data() : libraryDlerror(); }

}  // extern "C"

}  // namespace moonscope::host
