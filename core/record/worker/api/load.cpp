// Every chunk passes through lua_load: the script, modules and strings. Its text is kept for the
// trace, and a binary one is refused unless the script is trusted.
#include "core/record/worker/api/call.h"
#include "core/record/worker/api/script_name.h"
#include "core/record/worker/api/steps.h"
#include "core/record/worker/raw/stock.h"
#include "core/record/worker/topics/topics.h"

namespace moonscope::worker {
namespace {

constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

struct Reading {
  lua_Reader reader = nullptr;
  void* context = nullptr;
  bool isFile = false;
  std::string text;
};

bool isBinary(std::string_view chunk) { return chunk.starts_with(LUA_SIGNATURE[0]); }

// Lua calls this in protected mode, so an error here is the result of the load.
const char* readPiece(lua_State* thread, void* context, std::size_t* size) {
  Reading& reading = *pointerTo<Reading>(addressOf(context));
  const char* bytes = reading.reader(thread, reading.context, size);
  if (bytes == nullptr) return nullptr;
  std::string_view piece{bytes, *size};
  if (reading.text.empty()) {
    // 5.1 does not skip the mark that Windows editors put first.
    if (reading.isFile && piece.starts_with(byteOrderMark))
      piece.remove_prefix(byteOrderMark.size());
    if (isBinary(piece) && !session.settings.trusted) {
      luaL_error(thread, "%s", channel.refuse(Blocked::BinaryChunk).c_str());
    }
  }
  reading.text.append(piece);
  *size = piece.size();
  return piece.data();
}

template <class Load, class... Mode>
int loadAndKeep(Load stockLoad, lua_State* thread, lua_Reader reader, void* context,
                const char* name, Mode... mode) {
  const std::string_view chunkName = name != nullptr ? name : "?";
  Reading reading{reader, context, chunkName.starts_with('@'), {}};
  const bool wasCompiling = std::exchange(topics::compiling, true);
  const int status = stockLoad(thread, readPiece, &reading, nameForCompiler(name), mode...);
  topics::compiling = wasCompiling;
  if (status == 0 && session.heap.inScript()) {
    const Channel::Busy busy(channel);
    const Address prototype = RawClosure{stackValue(thread, -1).bits}.prototype();
    restoreScriptName(prototype);
    session.program.addChunk(prototype, chunkName,
                             isBinary(reading.text) ? std::string_view{} : reading.text);
  }
  return status;
}

}  // namespace

extern "C" {

#if LUA_VERSION_NUM >= 502
int lua_load(lua_State* thread, lua_Reader reader, void* context, const char* name,
             const char* mode) {
  return asStep(api("lua_load"), thread,
                [=] { return loadAndKeep(STOCK(lua_load), thread, reader, context, name, mode); });
}
#else
int lua_load(lua_State* thread, lua_Reader reader, void* context, const char* name) {
  return asStep(api("lua_load"), thread,
                [=] { return loadAndKeep(STOCK(lua_load), thread, reader, context, name); });
}
#endif

}  // extern "C"
}  // namespace moonscope::worker
