// Which files a sandboxed script may read. Its worker can open nothing, so the program decides,
// reads and hands over.
//
// A relative name of a Lua file is looked for in the script's folder first. That lets `require`
// work from anywhere with package.path as it is, so the trace does not depend on the folder.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace moonscope {

// `require` also reaches the relative folders of the module path, such as the current one.
enum class Reach : std::uint8_t { Require, Dofile };

class ModuleFiles {
 public:
  ModuleFiles(const std::filesystem::path& scriptFolder, std::string_view modulePath);

  struct File {
    int error = 0;  // an errno. What is out of reach gives EACCES, whether it exists or not
    std::string text;
    std::optional<std::filesystem::path> withheld;  // it exists, out of reach
  };
  File read(const std::filesystem::path& name, Reach reach) const;

 private:
  bool permits(const std::filesystem::path& file, Reach reach) const;

  std::filesystem::path scriptFolder_;
  std::vector<std::filesystem::path> systemFolders_;
  std::vector<std::filesystem::path> relativeFolders_;
};

}  // namespace moonscope
