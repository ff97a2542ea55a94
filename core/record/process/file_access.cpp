#include "core/record/process/file_access.h"

#include <dlfcn.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <sstream>
#include <vector>

#include "core/record/process/channel.h"

namespace moonscope::worker {
namespace {

namespace fs = std::filesystem;

struct Access {
  fs::path scriptFolder;
  bool restricted = false;
  std::vector<fs::path> systemFolders;
  std::vector<fs::path> relativeFolders;
};

// Never destroyed: finalizers can open files while the process exits.
Access& rules() {
  static Access& access = *new Access;
  return access;
}

fs::path withoutLinks(const fs::path& path) {
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
}

bool isUnder(const fs::path& file, const fs::path& folder) {
  return !folder.empty() && file.native().starts_with((folder / "").native());
}

bool isUnderAny(const fs::path& file, const std::vector<fs::path>& folders) {
  return std::any_of(folders.begin(), folders.end(),
                     [&](const fs::path& folder) { return isUnder(file, folder); });
}

bool isPresent(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

fs::path resolve(const fs::path& name) {
  const fs::path beside = rules().scriptFolder / name;
  return name.extension() == ".lua" && isPresent(beside) ? beside : name;
}

// Links are followed in the user's folders, where a download could have planted one. Debian's own
// module folders are full of links to each other.
bool isOwnOrSystemModule(const fs::path& file) {
  const fs::path real = withoutLinks(file);
  return real.extension() == ".lua" &&
         (isUnder(real, rules().scriptFolder) ||
          (file == file.lexically_normal() && isUnderAny(file, rules().systemFolders)));
}

bool mayOpen(const fs::path& file, std::string_view mode) {
  if (!rules().restricted) return true;
  const fs::path real = withoutLinks(file);
  const bool isModule = isOwnOrSystemModule(file) ||
                        (real.extension() == ".lua" && isUnderAny(real, rules().relativeFolders));
  if (isModule && (mode == "r" || mode == "rb")) return true;
  if (isPresent(file)) {
    channel.refuse((file.extension() == ".so" ? "loading the C library " : "reading ") +
                   file.string());
  }
  errno = EACCES;
  return false;
}

template <class... Stream>
FILE* openChecked(const char* function, const char* name, const char* mode, Stream... stream) {
  const fs::path file = mode[0] == 'r' ? resolve(name) : name;
  if (!mayOpen(file, mode)) return nullptr;
  using Open = FILE* (*)(const char*, const char*, Stream...);
  return std::bit_cast<Open>(dlsym(RTLD_NEXT, function))(file.c_str(), mode, stream...);
}

}  // namespace

void setScriptFolder(const fs::path& folder) {
  if (!folder.empty()) rules().scriptFolder = withoutLinks(folder);
}

void restrictFiles(std::string_view modulePath) {
  std::istringstream patterns{std::string{modulePath}};
  for (std::string pattern; std::getline(patterns, pattern, ';');) {
    const fs::path folder = fs::path{pattern.substr(0, pattern.find('?'))}.parent_path();
    if (folder.is_absolute()) {
      rules().systemFolders.push_back(folder.lexically_normal());
    } else {
      rules().relativeFolders.push_back(withoutLinks("." / folder));
    }
  }
  rules().restricted = true;
}

bool mayLoadByName(const char* name) {
  const fs::path file = resolve(name);
  // A missing file of the script's own is Lua's to report.
  return isOwnOrSystemModule(file) ||
         (!isPresent(file) && isOwnOrSystemModule(rules().scriptFolder / name));
}

}  // namespace moonscope::worker

extern "C" {

FILE* fopen(const char* name, const char* mode) {
  return moonscope::worker::openChecked("fopen", name, mode);
}
FILE* fopen64(const char* name, const char* mode) { return fopen(name, mode); }
FILE* freopen(const char* name, const char* mode, FILE* stream) {
  return moonscope::worker::openChecked("freopen", name, mode, stream);
}
FILE* freopen64(const char* name, const char* mode, FILE* stream) {
  return freopen(name, mode, stream);
}

}  // extern "C"
