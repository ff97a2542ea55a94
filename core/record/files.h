// Reading what the user opens, and writing files whole or not at all.
#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <variant>

#include "core/record/recorder.h"
#include "core/trace/json.h"

namespace moonscope {

using Document = std::variant<Script, SharedTrace>;

// A script or a JSON trace, told apart by content.
Result<Document> openDocument(const std::filesystem::path& path,
                              const ProgressCallback& progress = {});

using WriteContent = std::function<Result<>(std::ostream&)>;

// If `write` or the disk fails, what was at `path` stays as it was. A symbolic link is followed,
// and a device or a pipe is written directly.
Result<> writeWhole(const std::filesystem::path& path, const WriteContent& write);

// Reports a full disk, as writeWhole does.
Result<> writeStandardOutput(const WriteContent& write);
// For a signal handler that is about to end the program.
void removeUnfinishedFiles();

bool isStandardOutput(const std::filesystem::path& path);

}  // namespace moonscope
