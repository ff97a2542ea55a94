#include "app/export/page_parts.h"

#include "core/platform/paths.h"
#include "core/text/written.h"

namespace moonscope::figure {

Result<PageParts> PageParts::load(const char* page, const char* style,
                                  std::initializer_list<const char*> scripts) {
  std::filesystem::path file;
  const auto read = [&](const char* name) { return writtenBytes(file = assetsFolder() / name); };
  try {
    PageParts parts{read(page), read(style), read("stepper/frames.js")};
    for (const char* script : scripts) parts.script += read(script);
    return parts;
  } catch (const WrittenFault& fault) {
    return fault.in(file);
  }
}

}  // namespace moonscope::figure
