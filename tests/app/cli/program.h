// Runs the built program as a user would, in a folder of its own.
#pragma once

#include <gmock/gmock.h>

#include "core/platform/paths.h"
#include "tests/support/support.h"

namespace moonscope::test {

struct Finished {
  int status = 0;
  std::string out;
  std::string error;
};

class Program : public testing::Test {
 protected:
  // The command line is for the shell, where `moonscope` is the program.
  Finished sh(const std::string& line) const {
    const std::filesystem::path bin = assetsFolder().parent_path().parent_path() / "bin";
    const CommandResult result =
        shell("cd '" + folder.path().string() + "' && export LC_ALL=C.UTF-8 PATH='" + bin.string() +
              "':\"$PATH\" && unset DISPLAY WAYLAND_DISPLAY && (" + line + ") </dev/null 2>.error");
    return {result.status, result.output, readFile(folder / ".error")};
  }
  Finished moonscope(const std::string& arguments) const { return sh("moonscope " + arguments); }
  void save(std::string_view name, std::string_view bytes) const {
    writeFile(folder / name, bytes);
  }
  static std::string puzzle(const std::string& name) {
    return "'" + (dataFolder() / "puzzles" / (name + ".lua")).string() + "'";
  }

  const TemporaryFolder folder;
};

}  // namespace moonscope::test
