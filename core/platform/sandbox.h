// What a worker reaches beyond its own memory. Lua uses fopen and dlopen, which go through here.
#pragma once

#include <optional>
#include <string>

namespace moonscope::host {

struct FileText {
  int error = 0;  // an errno
  std::string text;
};

// A worker in a browser hears no reply while it runs, so it has the Lua files of the script's
// folder from its start. Elsewhere this gives nothing.
std::optional<FileText> fileAtHand(std::string_view name);

// The file that a name opened for reading stands for.
inline std::string (*resolveFile)(const char* name) = nullptr;

struct Gatekeeper {
  FileText (*readFile)(const char* name);
  std::string (*refuseLibrary)(const char* name);  // gives the loader's error
};

// From now on files come from the gatekeeper, and no library is loaded. Whatever the script does to
// the interpreter, the system lets it compute, read its standard input and talk to the program, and
// nothing else. False if the system cannot.
bool enterSandbox(Gatekeeper gatekeeper);

}  // namespace moonscope::host
