#include "core/platform/files.h"
#include "core/record/document.h"

#include <gmock/gmock.h>
#include <sys/resource.h>

#include <csignal>
#include <ostream>

#include "tests/core/json/samples.h"

namespace moonscope::test {
namespace {

namespace fs = std::filesystem;

WriteContent writing(const std::string& bytes, const Result<>& result = {}) {
  return [=](std::ostream& out) {
    out << bytes;
    return result;
  };
}

std::string messageOf(const auto& result) {
  return result ? "no failure" : result.failure().message;
}

class Files : public testing::Test {
 protected:
  Result<Document> opened(std::string_view name, std::string_view bytes) const {
    writeFile(folder / name, bytes);
    return openDocument(folder / name);
  }
  std::ptrdiff_t fileCount() const {
    return std::distance(fs::directory_iterator(folder.path()), {});
  }

  const TemporaryFolder folder;
};

TEST_F(Files, AScriptKeepsEveryByte) {
  const std::string bytes = "\xEF\xBB\xBF\r\n-- \xD6\xD0\r\nt = {}";
  const Result<Document> document = opened("脚本.lua", bytes);
  ASSERT_TRUE(document);
  const auto& script = std::get<Script>(*document);
  EXPECT_EQ(script.text, bytes);
  EXPECT_EQ(script.name, "脚本.lua");
  EXPECT_EQ(script.folder, folder.path());
}

TEST_F(Files, ATraceIsKnownByItsContent) {
  const Result<Document> document = opened("x.txt", "\xEF\xBB\xBF\n " + jsonOf(*run("t = {}")));
  ASSERT_TRUE(document) << document.failure().message;
  EXPECT_EQ(std::get<SharedTrace>(*document)->sources.front().text, "t = {}");
}

TEST_F(Files, UnreadableInputNamesItsCause) {
  using testing::HasSubstr;
  EXPECT_THAT(messageOf(openDocument(folder / "absent.lua")), HasSubstr("No such file"));
  EXPECT_THAT(messageOf(openDocument(folder.path())), HasSubstr("Is a directory"));
  EXPECT_THAT(messageOf(openDocument("/dev/zero")), HasSubstr("64 MiB at most"));
  EXPECT_THAT(messageOf(opened("wide.lua", {"\xFF\xFEt\0", 4})), HasSubstr("UTF-16"));
  EXPECT_THAT(messageOf(opened("bare.lua", {"t\0=\0", 4})), HasSubstr("UTF-16"));
  EXPECT_THAT(messageOf(opened("empty.json", "")), HasSubstr("cut short"));
}

TEST_F(Files, AFailedWriteLeavesTheOldFileAndNothingElse) {
  writeFile(folder / "out", "old");
  EXPECT_EQ(messageOf(writeWhole(folder / "out", writing("new", Failure{"cancelled"}))),
            "cancelled");
  EXPECT_EQ(readFile(folder / "out"), "old");
  EXPECT_EQ(fileCount(), 1);
}

TEST_F(Files, AFullDiskIsReported) {
  EXPECT_THAT(messageOf(writeWhole("/dev/full", writing("x"))),
              testing::HasSubstr("No space left"));

  writeFile(folder / "out", "old");
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight{1000, usual.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  const Result<> written = writeWhole(folder / "out", writing(std::string(200'000, 'x')));
  setrlimit(RLIMIT_FSIZE, &usual);
  EXPECT_THAT(messageOf(written), testing::HasSubstr("File too large"));
  EXPECT_EQ(readFile(folder / "out"), "old");
  EXPECT_EQ(fileCount(), 1);
}

TEST_F(Files, WritingFollowsALinkAndKeepsPermissions) {
  fs::create_symlink("target", folder / "link");
  ASSERT_TRUE(writeWhole(folder / "link", writing("first")));
  fs::permissions(folder / "target", fs::perms::owner_read | fs::perms::owner_write);
  ASSERT_TRUE(writeWhole(folder / "link", writing("second")));
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(readFile(folder / "target"), "second");
  EXPECT_EQ(fs::status(folder / "target").permissions() & fs::perms::others_all, fs::perms::none);
}

}  // namespace
}  // namespace moonscope::test
