// Reading what the user opens.
#pragma once

#include <filesystem>
#include <variant>

#include "core/record/recorder.h"
#include "core/trace/json.h"

namespace moonscope {

using Document = std::variant<Script, SharedTrace>;

// A script or a JSON trace, told apart by content.
Result<Document> openDocument(const std::filesystem::path& path,
                              const ProgressCallback& progress = {});

}  // namespace moonscope
