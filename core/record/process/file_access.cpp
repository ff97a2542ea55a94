#include "core/record/process/file_access.h"

#include <cerrno>

#include "core/platform/sandbox.h"
#include "core/record/module_files.h"
#include "core/record/process/channel.h"

namespace moonscope::worker {
namespace {

// Never destroyed: finalizers can open files while the process exits.
std::filesystem::path& scriptFolder = *new std::filesystem::path;

host::FileText askForFile(std::string_view name, Reach reach) {
  const Channel::Busy busy(channel);
  if (const std::optional<host::FileText> file = host::fileAtHand(name)) return *file;
  channel.noteAtOnce(protocol::Note::Open, reach, name);
  const std::string reply = Channel::receive();
  protocol::Fields fields{reply};
  return {fields.take<int>(), fields.text()};
}

}  // namespace

void setScriptFolder(const std::filesystem::path& folder) {
  scriptFolder = folder;
  host::resolveFile = [](const char* name) -> std::string {
    std::error_code ignored;
    const std::filesystem::path beside = scriptFolder / name;
    return beside.extension() == ".lua" && exists(beside, ignored) ? beside.string() : name;
  };
}

bool confineWorker() {
  return host::enterSandbox(
      {[](const char* name) { return askForFile(name, Reach::Require); },
       [](const char* name) { return channel.refuse(Blocked::NativeCode, name); }});
}

bool mayLoadByName(const char* name) { return askForFile(name, Reach::Dofile).error != EACCES; }

}  // namespace moonscope::worker
