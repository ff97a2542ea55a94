#include "app/scene/source/listing.h"

#include <gmock/gmock.h>

#include "core/explain/source/c_source.h"
#include "core/lua/rules.h"
#include "core/platform/paths.h"

namespace moonscope::scene {
namespace {

std::string inkOf(std::string text) {
  std::erase(text, ' ');
  return text;
}

TEST(Listing, NoRowIsTooWideAndOnlyCommentsAreCut) {
  for (const LuaVersion version : allVersions) {
    CSource source{luaSourcesFolder() / versionName(version)};
    const CFile* file = source.file("ltable.c");
    ASSERT_NE(file, nullptr);
    for (const std::size_t columns : {30, 45, 90}) {
      for (std::uint32_t number = 1; number <= file->lineCount(); ++number) {
        const std::string& line = file->line(number);
        std::string shown;
        for (const ListingRow& row : rowsOf({file, number}, columns)) {
          ASSERT_LE(row.indent + row.to - row.from + (row.isCut ? 1 : 0), columns) << line;
          shown += line.substr(row.from, row.to - row.from);
        }
        ASSERT_THAT(inkOf(line), testing::StartsWith(inkOf(shown)));
        ASSERT_THAT(inkOf(shown), testing::StartsWith(inkOf(line.substr(0, line.rfind("/*")))));
      }
    }
  }
}

}  // namespace
}  // namespace moonscope::scene
