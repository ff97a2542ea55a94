#include "core/record/locations.h"

namespace moonscope {
namespace {

std::filesystem::path prefix() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
}

}  // namespace

std::filesystem::path assetsFolder() { return prefix() / "share/moonscope"; }

std::filesystem::path workerPath(LuaVersion version) {
  return prefix() / "libexec/moonscope" / ("worker-" + std::string{versionName(version)});
}

}  // namespace moonscope
