#include "core/record/process/file_access.h"

#include <dlfcn.h>

#include <cerrno>
#include <cstdio>

#include "core/record/module_files.h"
#include "core/record/process/channel.h"

namespace moonscope::worker {
namespace {

// Never destroyed: finalizers can open files while the process exits.
std::filesystem::path& scriptFolder = *new std::filesystem::path;
bool restricted = false;
std::string& loaderRefusal = *new std::string;

template <class Function>
Function* fromLibrary(const char* name) {
  return std::bit_cast<Function*>(dlsym(RTLD_NEXT, name));
}

// Looked up in advance, because dlsym clears the error.
const auto libraryDlerror = fromLibrary<char*()>("dlerror");

ModuleFiles::File askForFile(std::string_view name, Reach reach) {
  const Channel::Busy busy(channel);
  channel.note(protocol::Note::Open, reach, name);
  channel.sendNotes();
  const std::string reply = Channel::receive();
  protocol::Fields fields{reply};
  return {fields.take<int>(), fields.text()};
}

FILE* openHandedOver(const char* name) {
  const ModuleFiles::File file = askForFile(name, Reach::Require);
  if (file.error != 0) {
    errno = file.error;
    return nullptr;
  }
  // With room for the zero that the stream adds.
  FILE* stream = fmemopen(nullptr, file.text.size() + 1, "w+");
  if (stream == nullptr) channel.overflow(Overflow::System);
  std::fwrite(file.text.data(), 1, file.text.size(), stream);
  std::rewind(stream);
  return stream;
}

std::filesystem::path resolve(const char* name, const char* mode) {
  return mode[0] == 'r' ? besideScript(scriptFolder, name) : name;
}

}  // namespace

void setScriptFolder(const std::filesystem::path& folder) { scriptFolder = folder; }

void restrictFiles() { restricted = true; }

bool mayLoadByName(const char* name) { return askForFile(name, Reach::Dofile).error != EACCES; }

extern "C" {

FILE* fopen(const char* name, const char* mode) {
  if (restricted) return openHandedOver(name);
  return fromLibrary<FILE*(const char*, const char*)>("fopen")(resolve(name, mode).c_str(), mode);
}

FILE* fopen64(const char* name, const char* mode) { return fopen(name, mode); }

// Lua reopens a file to read it from its start as a binary chunk, which lua_load then refuses.
FILE* freopen(const char* name, const char* mode, FILE* stream) {
  if (restricted) {
    std::rewind(stream);
    return stream;
  }
  return fromLibrary<FILE*(const char*, const char*, FILE*)>("freopen")(resolve(name, mode).c_str(),
                                                                        mode, stream);
}

FILE* freopen64(const char* name, const char* mode, FILE* stream) {
  return freopen(name, mode, stream);
}

// Every route to native code ends here: package.loadlib, and both searchers of C modules.
void* dlopen(const char* name, int flags) noexcept {
  if (!restricted) return fromLibrary<void*(const char*, int)>("dlopen")(name, flags);
  loaderRefusal = channel.refuse(std::string{"loading the C library "} + name);
  return nullptr;
}

char* dlerror() noexcept { return restricted ? loaderRefusal.data() : libraryDlerror(); }

}  // extern "C"

}  // namespace moonscope::worker
