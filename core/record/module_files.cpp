#include "core/record/module_files.h"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <sstream>

#include "core/record/recorder.h"

namespace moonscope {
namespace {

namespace fs = std::filesystem;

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

// Only a regular file has a size, so a pipe or a device is never opened.
ModuleFiles::File readModule(const fs::path& file) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  if (error) return {error.value()};
  if (size > largestScriptMib << 20U) return {EFBIG};
  std::string text(size, '\0');
  std::ifstream in(file, std::ios::binary);
  if (!in) return {errno};
  text.resize(in.read(text.data(), std::ssize(text)).gcount());
  return {0, std::move(text)};
}

}  // namespace

ModuleFiles::ModuleFiles(const fs::path& scriptFolder, std::string_view modulePath)
    : scriptFolder_(scriptFolder.empty() ? scriptFolder : withoutLinks(scriptFolder)) {
  std::istringstream patterns{std::string{modulePath}};
  for (std::string pattern; std::getline(patterns, pattern, ';');) {
    const fs::path folder = fs::path{pattern.substr(0, pattern.find('?'))}.parent_path();
    if (folder.is_absolute()) {
      systemFolders_.push_back(folder.lexically_normal());
    } else {
      relativeFolders_.push_back(withoutLinks("." / folder));
    }
  }
}

ModuleFiles::File ModuleFiles::read(const fs::path& name, Reach reach) const {
  std::error_code ignored;
  // Going out of a folder and back in must not show whether that folder exists.
  const fs::path beside = (scriptFolder_ / name).lexically_normal();
  const fs::path file = name.extension() == ".lua" && fs::exists(beside, ignored)
                            ? beside
                            : fs::absolute(name, ignored).lexically_normal();
  if (permits(file, reach)) return readModule(file);
  if (fs::exists(beside, ignored) || fs::exists(file, ignored)) return {EACCES, {}, name};
  // A missing file of the script's own is Lua's to report.
  return {permits(beside, reach) ? ENOENT : EACCES};
}

// Links are followed in the user's folders, where a download could have planted one. Debian's own
// module folders are full of links to each other.
bool ModuleFiles::permits(const fs::path& file, Reach reach) const {
  const fs::path real = withoutLinks(file);
  return real.extension() == ".lua" &&
         (isUnder(real, scriptFolder_) || isUnderAny(file, systemFolders_) ||
          (reach == Reach::Require && isUnderAny(real, relativeFolders_)));
}

}  // namespace moonscope
