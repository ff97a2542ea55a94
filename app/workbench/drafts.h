// Unsaved edits on disk. Each draft has a file of its own, and a lock that its window holds, so
// windows never touch each other's. One whose window has gone is an orphan, for any to take.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/platform/files.h"
#include "core/text/fingerprint.h"

namespace moonscope::window {

struct Draft {
  static constexpr const char* unknownBase = "unknown";  // version 1 kept none

  std::string key;   // the file's path, or the name of a lesson, the example or an untitled script
  std::string base;  // the fingerprint of the text that was edited
  std::string text;
};

struct Orphan {
  std::filesystem::path file;
  std::string key;  // version 1 kept none, so there it may be only the file's name
  std::filesystem::file_time_type time;
};

// A window's hold on one draft. Letting go of it leaves an orphan.
class DraftClaim {
 public:
  // Null if another window has it.
  static std::unique_ptr<DraftClaim> on(const std::filesystem::path& file);
  explicit DraftClaim(std::filesystem::path file);
  ~DraftClaim();
  DraftClaim(const DraftClaim&) = delete;
  DraftClaim& operator=(const DraftClaim&) = delete;

  const std::filesystem::path& file() const { return file_; }

 private:
  std::filesystem::path file_;
  FileLock lock_;
};

using HeldDraft = std::unique_ptr<DraftClaim>;

class Drafts {
 public:
  explicit Drafts(const std::filesystem::path& stateFolder);

  // The newest first. Those of version 1 are matched with the `likelyKeys`.
  std::vector<Orphan> orphans(const std::vector<std::string>& likelyKeys) const;
  // None if another window has taken it since.
  std::optional<Draft> take(const Orphan& orphan, HeldDraft& held) const;
  // Begins a new file if none is held. A failure leaves what was written before.
  Result<> write(const Draft& draft, HeldDraft& held) const;
  static void remove(HeldDraft& held);

 private:
  std::filesystem::path folder_;
  std::filesystem::path firstVersionFolder_;
};

}  // namespace moonscope::window
