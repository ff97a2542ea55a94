#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>

#include "tests/app/export/figures.h"

namespace moonscope::test {
namespace {

using testing::HasSubstr;

// Empty if there is none. Ubuntu has a chromium-browser that only says how to install the snap.
std::string workingBrowser() {
  for (const char* name : {"google-chrome", "chromium", "chromium-browser"}) {
    if (shell(std::string{name} + " --version 2>&1").status == 0) return name;
  }
  return "";
}

// drive.js works the page's keys and buttons, and leaves its findings as the document's text.
TEST_F(Figures, TheStepperWorksInABrowser) {
  const std::string browser = workingBrowser();
  if (browser.empty()) {
    ASSERT_EQ(std::getenv("CI"), nullptr) << "CI needs Chrome or Chromium on PATH";
    GTEST_SKIP() << "neither Chrome nor Chromium is on PATH";
  }
  const std::string page = readFile(exported("page.html").front());
  // In the build folder, because a snap has a /tmp of its own.
  const std::filesystem::path stage = std::filesystem::absolute("browser-test");
  create_directory(stage);
  writeFile(
      stage / "driven.html",
      page + "<script>" + readFile(sourceFolder() / "tests/app/export/drive.js") + "</script>");
  const std::string report = outputOf(fmt::format(
      "cd '{}' && {} --headless --disable-gpu --disable-quic --no-first-run --disable-sync "
      "--disable-background-networking --disable-component-update "
      "--host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir=profile {} --window-size=1280,720 "
      "--virtual-time-budget=20000 --dump-dom \"file://$PWD/driven.html#3\" 2>/dev/null",
      stage.string(), browser, geteuid() == 0 ? "--no-sandbox" : ""));
  remove_all(stage);

  const std::uint32_t last = trace->lastStep().number;
  for (const std::string& finding : {
           fmt::format("opened: step 3 of {}\n", last),
           fmt::format("after Home, Right, Right, Left: step 2 of {}\n", last),
           fmt::format("after the forward button: step 3 of {}\n", last),
           std::string{"output at the start: \n"},
           fmt::format("after End: step {0} of {0}\n", last),
           std::string{"line: t[104] = '&lt;/script&gt;'\n"},
           std::string{"output at the end: &lt;/template&gt;&lt;i&gt;\n"},
           std::string{"picture has the user's text: true\n"},
           std::string{"narration names the key: true\n"},
           std::string{"a step moves: true\n"},
           fmt::format("after playing: step {0} of {0}\n", last),
           std::string{"title: test.lua\n"},
           std::string{"fetched: 0\n"},
       }) {
    EXPECT_THAT(report, HasSubstr(finding));
  }
}

}  // namespace
}  // namespace moonscope::test
