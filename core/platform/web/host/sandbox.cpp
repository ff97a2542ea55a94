// The second wall is the browser's: a worker has no files, and the page forbids it the network.
#include "core/platform/sandbox.h"

#include <filesystem>

#include "core/platform/file_stream.h"
#include "core/platform/web/page.h"

namespace moonscope::host {
namespace {

Gatekeeper keeper{};
std::string loaderError;

}  // namespace

std::optional<FileText> fileAtHand(std::string_view name) {
  const val text =
      page().call<val>("file", std::filesystem::path{name}.lexically_normal().string());
  return text.isUndefined() ? FileText{ENOENT} : FileText{0, text.as<std::string>()};
}

bool enterSandbox(Gatekeeper gatekeeper) {
  keeper = gatekeeper;
  return true;
}

extern "C" {

char* __wrap_getenv(const char* /*name*/) { return nullptr; }

FILE* __wrap_fopen(const char* name, const char* /*mode*/) {
  return streamOf(keeper.readFile(name));
}

FILE* __wrap_freopen(const char* /*name*/, const char* /*mode*/, FILE* stream) {
  return std::fseek(stream, 0, SEEK_SET) == 0 ? stream : nullptr;
}

void* __wrap_dlopen(const char* name, int /*flags*/) {
  loaderError = keeper.refuseLibrary(name);
  return nullptr;
}

char* __wrap_dlerror() { return loaderError.data(); }

}  // extern "C"

}  // namespace moonscope::host
