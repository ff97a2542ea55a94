// Lua keeps the script's name in two strings. Tables hash by address, and collections come by the
// bytes allocated, so a copy of a script under another name could take other steps. Here the two
// lie apart from the heap, and are padded to a fixed number of bytes and of objects.
#pragma once

#include <string>

#include "core/record/worker/raw/value.h"

namespace moonscope::worker {

// Pushes the name, for arg[0], and makes the chunk's name in advance.
void pushScriptName(lua_State* thread, const std::string& name);

// The compiler would allocate a long name again. It gets a short one instead, and the function that
// it makes then gets the real one.
const char* nameForCompiler(const char* chunkName);
void restoreScriptName(Address prototype);

}  // namespace moonscope::worker
