// The API functions that reach tables. The standard library and C modules call these, so the
// table library is the real one and is seen step by step.
#include "core/record/worker/api/call.h"
#include "core/record/worker/api/steps.h"
#include "core/record/worker/objects/objects.h"
#include "core/record/worker/raw/stock.h"

namespace moonscope::worker {
namespace {

#if LUA_VERSION_NUM >= 503
using GetResult = int;
using RawIndex = lua_Integer;
#else
using GetResult = void;
using RawIndex = int;
#endif

// Each of these says where an API function takes its object and key from.
auto keyOnStack(lua_State* thread, int index, int keyIndex) {
  return [=] {
    return std::pair{stackValue(thread, index),
                     session.observer.keyOf(stackValue(thread, keyIndex))};
  };
}

template <class Given>
auto keyGiven(lua_State* thread, int index, Given key) {
  return [=] { return std::pair{stackValue(thread, index), session.identities.keyOf(key)}; };
}

#if LUA_VERSION_NUM >= 502
auto globalNamed(const char* name) {
  return [=] {
    return std::pair{Raw::table(session.variables.globals()), session.identities.keyOf(name)};
  };
}

Raw lightUserdata(const void* pointer) { return {addressOf(pointer), LUA_TLIGHTUSERDATA}; }
#endif

// The library finds a thread's hook, and a file's finalizer its metatable, by such lookups. They
// change nothing, and would bury the script's steps.
bool isHousekeeping(lua_State* thread, int keyType) {
  return !RawThread{thread}.allowsHooks() &&
         (keyType == LUA_TSTRING || keyType == LUA_TTHREAD || keyType == LUA_TLIGHTUSERDATA);
}

template <class Real>
auto interceptRawLength(lua_State* thread, int index, Real real) {
  if (lua_type(thread, index) != LUA_TTABLE) return real();
  return intercept(
      thread, [&] { return session.observer.length(stackValue(thread, index), Access::Raw); }, real,
      [](const std::optional<Value>& expected, std::uint64_t length) {
        if (expected) session.observer.checkResult({Kind::Integer, length}, *expected);
      });
}

void checkEntry(lua_State* thread, const std::optional<model::Entry>& expected, int pushed) {
  const model::Entry entry =
      pushed != 0 ? model::Entry{stackIdentity(thread, -2), stackIdentity(thread, -1)}
                  : model::Entry{};
  if (!expected || entry.key != expected->key || entry.value != expected->value) {
    session.observer.rejectResult();
  }
}

}  // namespace

// C linkage makes these the API's own functions, whatever the namespace.
extern "C" {

GetResult lua_gettable(lua_State* thread, int index) {
  const auto modelled = [=] {
    return interceptGet(thread, Access::WithMetamethods, keyOnStack(thread, index, -1),
                        [=] { return STOCK(lua_gettable)(thread, index); });
  };
  return asStep(api("lua_gettable"), thread, modelled, index);
}

GetResult lua_getfield(lua_State* thread, int index, const char* name) {
  const auto modelled = [=] {
    const auto real = [=] { return STOCK(lua_getfield)(thread, index, name); };
    if (isHousekeeping(thread, LUA_TSTRING)) return real();
    return interceptGet(thread, Access::WithMetamethods, keyGiven(thread, index, name), real);
  };
  return asStep(api("lua_getfield"), thread, modelled, index, name);
}

GetResult lua_rawget(lua_State* thread, int index) {
  const auto modelled = [=] {
    const auto real = [=] { return STOCK(lua_rawget)(thread, index); };
    const int keyType = lua_type(thread, -1);
    if (keyType != LUA_TSTRING && isHousekeeping(thread, keyType)) return real();
    return interceptGet(thread, Access::Raw, keyOnStack(thread, index, -1), real);
  };
  return asStep(api("lua_rawget"), thread, modelled, index);
}

GetResult lua_rawgeti(lua_State* thread, int index, RawIndex key) {
  const auto modelled = [=] {
    return interceptGet(thread, Access::Raw, keyGiven(thread, index, Raw::integer(key)),
                        [=] { return STOCK(lua_rawgeti)(thread, index, key); });
  };
  return asStep(api("lua_rawgeti"), thread, modelled, index, key);
}

void lua_settable(lua_State* thread, int index) {
  const auto modelled = [=] {
    interceptSet(thread, Access::WithMetamethods, keyOnStack(thread, index, -2), [=] {
      STOCK(lua_settable)(thread, index);
    });
  };
  asStep(api("lua_settable"), thread, modelled, index);
}

void lua_setfield(lua_State* thread, int index, const char* name) {
  const auto modelled = [=] {
    interceptSet(thread, Access::WithMetamethods, keyGiven(thread, index, name), [=] {
      STOCK(lua_setfield)(thread, index, name);
    });
  };
  asStep(api("lua_setfield"), thread, modelled, index, name);
}

void lua_rawset(lua_State* thread, int index) {
  const auto modelled = [=] {
    interceptSet(thread, Access::Raw, keyOnStack(thread, index, -2), [=] {
      STOCK(lua_rawset)(thread, index);
    });
  };
  asStep(api("lua_rawset"), thread, modelled, index);
}

void lua_rawseti(lua_State* thread, int index, RawIndex key) {
  const auto modelled = [=] {
    interceptSet(thread, Access::Raw, keyGiven(thread, index, Raw::integer(key)), [=] {
      STOCK(lua_rawseti)(thread, index, key);
    });
  };
  asStep(api("lua_rawseti"), thread, modelled, index, key);
}

int lua_next(lua_State* thread, int index) {
  const auto modelled = [=] {
    return intercept(
        thread,
        [=] {
          return session.observer.next(stackValue(thread, index).bits, stackValue(thread, -1));
        },
        [=] { return STOCK(lua_next)(thread, index); },
        [=](const auto& expected, int pushed) { checkEntry(thread, expected, pushed); });
  };
  return asStep(api("lua_next"), thread, modelled, index);
}

int lua_setmetatable(lua_State* thread, int index) {
  const auto modelled = [=] {
    const auto metatable = [=] {
      const Raw given = stackValue(thread, -1);
      return given.isTable() ? given.bits : 0;
    };
    const auto model = [=] {
      session.program.watchOperators();
      objects::beforeSetMetatable(stackValue(thread, index), metatable());
      session.observer.setMetatable(stackValue(thread, index), metatable());
      return std::monostate{};
    };
    return intercept(
        thread, model, [=] { return STOCK(lua_setmetatable)(thread, index); },
        [](const auto& /*expected*/, int /*result*/) {});
  };
  return asStep(api("lua_setmetatable"), thread, modelled, index);
}

void lua_createtable(lua_State* thread, int arraySize, int hashKeys) {
  const auto modelled = [=] {
    STOCK(lua_createtable)(thread, arraySize, hashKeys);
    if (!session.recording) return;
    const Channel::Busy busy(channel);
    enterCall(thread);
    session.observer.created(stackValue(thread, -1).bits, std::max(arraySize, 0),
                             std::max(hashKeys, 0));
    session.observer.catchUp();
  };
  asStep(api("lua_createtable"), thread, modelled, arraySize, hashKeys);
}

// The table of active lines is filled inside the interpreter, so it is read like a library's.
int lua_getinfo(lua_State* thread, const char* what, lua_Debug* record) {
  const auto real = [=] { return STOCK(lua_getinfo)(thread, what, record); };
  const int valid = asStep(api("lua_getinfo"), thread, real, what);
  if (session.recording && std::strchr(what, 'L') != nullptr && stackValue(thread, -1).isTable()) {
    tagOf(stackValue(thread, -1).bits).duringScript = false;
  }
  return valid;
}

#if LUA_VERSION_NUM == 501

std::size_t lua_objlen(lua_State* thread, int index) {
  const auto modelled = [=] {
    return interceptRawLength(thread, index, [=] { return STOCK(lua_objlen)(thread, index); });
  };
  return asStep(api("lua_objlen"), thread, modelled, index);
}

#else

decltype(lua_rawlen(nullptr, 0)) lua_rawlen(lua_State* thread, int index) {
  const auto modelled = [=] {
    return interceptRawLength(thread, index, [=] { return STOCK(lua_rawlen)(thread, index); });
  };
  return asStep(api("lua_rawlen"), thread, modelled, index);
}

void lua_len(lua_State* thread, int index) {
  const auto modelled = [=] {
    intercept(
        thread,
        [=] { return session.observer.length(stackValue(thread, index), Access::WithMetamethods); },
        [=] {
          STOCK(lua_len)
          (thread, index);
        },
        [=](const std::optional<Value>& expected, const auto& /*result*/) {
          if (expected) session.observer.checkResult(stackIdentity(thread, -1), *expected);
        });
  };
  asStep(api("lua_len"), thread, modelled, index);
}

GetResult lua_getglobal(lua_State* thread, const char* name) {
  const auto modelled = [=] {
    return interceptGet(thread, Access::WithMetamethods, globalNamed(name),
                        [=] { return STOCK(lua_getglobal)(thread, name); });
  };
  return asStep(api("lua_getglobal"), thread, modelled, name);
}

void lua_setglobal(lua_State* thread, const char* name) {
  const auto modelled = [=] {
    interceptSet(thread, Access::WithMetamethods, globalNamed(name), [=] {
      STOCK(lua_setglobal)(thread, name);
    });
  };
  asStep(api("lua_setglobal"), thread, modelled, name);
}

GetResult lua_rawgetp(lua_State* thread, int index, const void* key) {
  const auto modelled = [=] {
    const auto real = [=] { return STOCK(lua_rawgetp)(thread, index, key); };
    if (isHousekeeping(thread, LUA_TLIGHTUSERDATA)) return real();
    return interceptGet(thread, Access::Raw, keyGiven(thread, index, lightUserdata(key)), real);
  };
  return asStep(api("lua_rawgetp"), thread, modelled, index);
}

void lua_rawsetp(lua_State* thread, int index, const void* key) {
  const auto modelled = [=] {
    interceptSet(thread, Access::Raw, keyGiven(thread, index, lightUserdata(key)), [=] {
      STOCK(lua_rawsetp)(thread, index, key);
    });
  };
  asStep(api("lua_rawsetp"), thread, modelled, index);
}

#endif
#if LUA_VERSION_NUM >= 503

int lua_geti(lua_State* thread, int index, lua_Integer key) {
  const auto modelled = [=] {
    return interceptGet(thread, Access::WithMetamethods, keyGiven(thread, index, Raw::integer(key)),
                        [=] { return STOCK(lua_geti)(thread, index, key); });
  };
  return asStep(api("lua_geti"), thread, modelled, index, key);
}

void lua_seti(lua_State* thread, int index, lua_Integer key) {
  const auto modelled = [=] {
    interceptSet(thread, Access::WithMetamethods, keyGiven(thread, index, Raw::integer(key)), [=] {
      STOCK(lua_seti)(thread, index, key);
    });
  };
  asStep(api("lua_seti"), thread, modelled, index, key);
}

#endif

}  // extern "C"
}  // namespace moonscope::worker
