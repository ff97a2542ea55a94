#pragma once

#include <gmock/gmock.h>

#include "app/export/export.h"
#include "core/platform/paths.h"
#include "tests/support/support.h"

namespace moonscope::test {

class Figures : public testing::Test {
 protected:
  // Line 4 relocates a key. The rest is text that markup could mistake for its own.
  static constexpr std::string_view script =
      "local t = {[100] = 1, [107] = 2, [121] = 3, [109] = 4, ['中文'] = '<b>&'}\n"
      "-- </script><script>document.title = 'broken'</script> \x01 \xFF {braces}\n"
      "print('</template><i>')\n"
      "t[104] = '</script>'\n";

  Result<std::vector<std::filesystem::path>> tryExport(std::string_view name,
                                                       const ProgressCallback& progress = {}) {
    request.output = folder / name;
    return figure::exportFigure(trace, request, *Text::load(assetsFolder(), language), progress);
  }
  std::vector<std::filesystem::path> exported(std::string_view name) {
    const auto files = tryExport(name);
    if (!files) throw std::runtime_error(files.failure().message);
    return *files;
  }
  // What a shell command prints, run beside the exported files.
  std::string outputOf(const std::string& command) const {
    const CommandResult result = shell("cd '" + folder.path().string() + "' && " + command);
    if (result.status != 0) throw std::runtime_error("this failed: " + command);
    return result.output;
  }

  const TemporaryFolder folder;
  SharedTrace trace = run(script);
  figure::Request request;
  Language language = Language::English;
};

}  // namespace moonscope::test
