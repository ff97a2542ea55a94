#include "app/workbench/drafts.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <iomanip>
#include <random>
#include <sstream>
#include <utility>

#include "core/base/fnv1a.h"
#include "core/base/numeric.h"

namespace moonscope::window {
namespace {

namespace fs = std::filesystem;

fs::path lockOf(const fs::path& draft) { return draft.string() + ".lock"; }

// The stem helps a person who looks for it.
std::string draftName(const std::string& key, std::uint64_t number) {
  return fmt::format("{}-{:016x}.lua", fs::path{key}.stem().string().substr(0, 100), number);
}

// The first line is a Lua comment, so that a draft copied by hand still runs: -- BASE "KEY"
bool readHeading(std::istream& in, Draft& draft) {
  std::string dashes;
  return in >> dashes >> draft.base >> std::quoted(draft.key) && dashes == "--" && in.get() == '\n';
}

std::string headingOf(const Draft& draft) {
  std::ostringstream out;
  out << "-- " << draft.base << ' ' << std::quoted(draft.key) << '\n';
  return out.str();
}

// Version 1 wrote the bare text, under a hash of the key.
std::string keyByName(const fs::path& file, const std::vector<std::string>& likelyKeys) {
  const std::string name = file.filename().string();
  const auto key = std::find_if(likelyKeys.begin(), likelyKeys.end(), [&](const std::string& each) {
    return name == draftName(each, std::hash<std::string>{}(each));
  });
  return key != likelyKeys.end() ? *key : name.substr(0, name.rfind('-')) + ".lua";
}

}  // namespace

// Where no lock can be made, no draft can be written either, and reading one does no harm.
HeldDraft DraftClaim::on(const fs::path& file) {
  auto claim = std::make_unique<DraftClaim>(file);
  return claim->lock_.isHeldByAnother() ? nullptr : std::move(claim);
}

DraftClaim::DraftClaim(fs::path file) : file_(std::move(file)), lock_(lockOf(file_)) {}

// The lock's file stays as long as the draft, or two windows could lock different ones.
DraftClaim::~DraftClaim() {
  if (lock_.isHeldByAnother()) return;
  std::error_code ignored;
  if (!fs::exists(file_, ignored)) fs::remove(lockOf(file_), ignored);
}

Drafts::Drafts(const fs::path& stateFolder)
    : folder_(stateFolder / "drafts-2"), firstVersionFolder_(stateFolder / "drafts-1") {}

std::vector<Orphan> Drafts::orphans(const std::vector<std::string>& likelyKeys) const {
  std::vector<Orphan> found;
  for (const fs::path& folder : {folder_, firstVersionFolder_}) {
    std::error_code fault;
    for (fs::directory_iterator files(folder, fault); files != fs::directory_iterator{};
         files.increment(fault)) {
      const fs::path& file = files->path();
      if (file.extension() != ".lua" || !DraftClaim::on(file)) continue;
      Draft draft;
      std::ifstream in(file, std::ios::binary);
      const bool headed = folder == folder_ && readHeading(in, draft);
      found.push_back(
          {file, headed ? draft.key : keyByName(file, likelyKeys), files->last_write_time(fault)});
    }
  }
  std::sort(found.begin(), found.end(),
            [](const Orphan& a, const Orphan& b) { return a.time > b.time; });
  return found;
}

std::optional<Draft> Drafts::take(const Orphan& orphan, HeldDraft& held) const {
  HeldDraft claim = DraftClaim::on(orphan.file);
  std::ifstream in(orphan.file, std::ios::binary);
  std::error_code ignored;
  if (!claim || !in || !fs::is_regular_file(orphan.file, ignored)) return std::nullopt;
  Draft draft;
  if (orphan.file.parent_path() != folder_ || !readHeading(in, draft)) {
    draft = {orphan.key, Draft::unknownBase};
    in.clear();
    in.seekg(0);
  }
  draft.text.assign(std::istreambuf_iterator<char>(in), {});
  held = std::move(claim);
  return draft;
}

Result<> Drafts::write(const Draft& draft, HeldDraft& held) const {
  std::error_code reportedByTheWrite;
  fs::create_directories(folder_, reportedByTheWrite);
  const std::string bytes = headingOf(draft) + draft.text;
  if (held && held->file().parent_path() == folder_) return writeBytes(held->file(), bytes);

  std::random_device random;
  const fs::path file =
      folder_ / draftName(draft.key, std::uniform_int_distribution<std::uint64_t>{}(random));
  HeldDraft fresh = DraftClaim::on(file);
  if (Result<> written = writeBytes(file, bytes); !written) return written;
  remove(held);
  held = std::move(fresh);
  return {};
}

void Drafts::remove(HeldDraft& held) {
  if (held) removeFile(held->file());
  held.reset();
}

}  // namespace moonscope::window
