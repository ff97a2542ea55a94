// Where each release keeps things, on 64-bit little-endian Linux. The distributions ship no
// private headers, so these are byte offsets; self_test.cpp refuses a build that they do not fit.
#pragma once

#include <array>
#include <cstddef>
#include <lua.hpp>

#include "core/base/numeric.h"
#include "core/lua/rules.h"

namespace moonscope::worker {

inline constexpr LuaVersion version = allVersions.at(LUA_VERSION_NUM - 501);

constexpr bool since(LuaVersion first) { return version >= first; }

// One column a version, from 5.1 to 5.5. `none` is a field that the version lacks.
constexpr std::size_t byVersion(std::array<std::size_t, allVersions.size()> column) {
  return column.at(ordinal(version));
}

// clang-format off
namespace at {
inline constexpr std::size_t none = 0;

inline constexpr std::size_t valueBytes       = 16;
inline constexpr std::size_t valueTag         = 8;
inline constexpr std::size_t objectTag        = 8;
inline constexpr std::size_t objectMarks      = 9;

inline constexpr std::size_t threadExtraSpace = byVersion({   0,    0,    8,    8,    8});
inline constexpr std::size_t threadTop        = 16;
inline constexpr std::size_t threadGlobal     = byVersion({  32,   24,   24,   24,   24});
inline constexpr std::size_t threadFrame      = byVersion({  40,   32,   32,   32,   32});
inline constexpr std::size_t threadPc         = byVersion({  48, none, none, none, none});
inline constexpr std::size_t threadLastTraced = byVersion({none,   40,   40,  180,  180});
inline constexpr std::size_t threadStack      = byVersion({  64,   56,   56,   48,   48});
inline constexpr std::size_t threadStackEnd   = byVersion({  56,   48,   48,   40,   40});
inline constexpr std::size_t threadFirstFrame = byVersion({  80, none, none, none, none});
inline constexpr std::size_t threadAllowsHook = byVersion({ 101,   73,  204,   11,   10});

inline constexpr std::size_t frameBytes       = byVersion({  40, none, none, none, none});
inline constexpr std::size_t frameFunction    = byVersion({   8,    0,    0,    0,    0});
inline constexpr std::size_t framePrevious    = byVersion({none,   16,   16,   16,   16});
inline constexpr std::size_t frameBase        = byVersion({   0,   48,   32, none, none});
inline constexpr std::size_t framePc          = byVersion({  24,   56,   40,   32,   32});
inline constexpr std::size_t frameSavedFunction= byVersion({none,   40,   56, none, none});

inline constexpr std::size_t globalLastAtomic = byVersion({none, none, none,   40, none});
inline constexpr std::size_t globalMainThread = byVersion({ 176, none, none, none, none});
inline constexpr std::size_t globalOpenUpvalue= byVersion({ 216, none, none, none, none});
inline constexpr std::size_t globalSeed       = byVersion({none,   80,   80,   96,   96});
inline constexpr std::size_t globalWhite      = byVersion({  32,   84,   84,  100,  106});
inline constexpr std::size_t globalStrings    = byVersion({   0,   48,   48,   48,   48});
inline constexpr std::size_t globalObjects    = byVersion({  40,   96,   88,  112,  112});
inline constexpr std::size_t globalFinalizable= byVersion({none,  104,  104,  128,  128});
inline constexpr std::size_t globalToFinalize = byVersion({  80,  168,  152,  176,  176});
inline constexpr std::size_t globalMetatables = byVersion({ 224,  424,  416,  480,  472});
inline constexpr std::size_t globalEventNames = byVersion({ 296,  288,  224,  280,  272});

inline constexpr std::size_t closureIsC       = byVersion({  10, none, none, none, none});
inline constexpr std::size_t closureGlobals   = byVersion({  24, none, none, none, none});
inline constexpr std::size_t closureCode      = byVersion({  32,   24,   24,   24,   24});
inline constexpr std::size_t closureUpvalues  = byVersion({  40,   32,   32,   32,   32});
inline constexpr std::size_t closureUpvalueCount= byVersion({  11,   10,   10,   10,   10});
inline constexpr std::size_t upvalueCell      = byVersion({  16,   16,    0,   16,   16});
inline constexpr std::size_t upvalueOwnValue  = byVersion({  24,   24,   16,   24,   24});

inline constexpr std::size_t protoConstants   = byVersion({  16,   16,   48,   56,   56});
inline constexpr std::size_t protoCode        = byVersion({  24,   24,   56,   64,   64});
inline constexpr std::size_t protoCodeCount   = byVersion({  80,   88,   24,   24,   24});
inline constexpr std::size_t protoChildren    = byVersion({  32,   32,   64,   72,   72});
inline constexpr std::size_t protoChildCount  = byVersion({  88,   96,   32,   32,   32});
inline constexpr std::size_t protoLines       = byVersion({  40,   40,   72,   88,   88});
inline constexpr std::size_t protoWholeLines  = byVersion({none, none, none,   96,   96});
inline constexpr std::size_t protoFirstLine   = byVersion({  96,  104,   40,   44,   44});
inline constexpr std::size_t protoSource      = byVersion({  64,   72,  104,  112,  112});
inline constexpr std::size_t protoLocals      = byVersion({  48,   48,   80,  104,  104});
inline constexpr std::size_t protoLocalCount  = byVersion({  92,  100,   36,   36,   36});
inline constexpr std::size_t protoUpvalues    = byVersion({  56,   56,   88,   80,   80});
inline constexpr std::size_t protoUpvalueCount= byVersion({  72,   80,   16,   16,   16});
inline constexpr std::size_t upvalueNameBytes = byVersion({   8,   16,   16,   16,   16});
inline constexpr std::size_t protoParameters  = byVersion({ 113,  120,   10,   10,   10});
inline constexpr std::size_t protoVarargFlags = byVersion({ 114,  121,   11,   11,   11});
inline constexpr std::size_t protoRegisters   = byVersion({ 115,  122,   12,   12,   12});

inline constexpr std::size_t tableFlags       = 10;
inline constexpr std::size_t tableLog2Nodes   = 11;
inline constexpr std::size_t tableArraySize   = byVersion({  56,   12,   12,   12,   12});
inline constexpr std::size_t tableArray       = byVersion({  24,   16,   16,   16,   16});
inline constexpr std::size_t tableNodes       = byVersion({  32,   24,   24,   24,   24});
inline constexpr std::size_t tableLastFree    = byVersion({  40,   32,   32,   32, none});
inline constexpr std::size_t tableMetatable   = byVersion({  16,   40,   40,   40,   32});

inline constexpr std::size_t nodeBytes        = byVersion({  40,   40,   32,   24,   24});
inline constexpr std::size_t nodeKey          = 16;
inline constexpr std::size_t nodeKeyTag       = byVersion({  24,   24,   24,    9,    9});
inline constexpr std::size_t nodeNext         = byVersion({  32,   32,   28,   12,   12});

inline constexpr std::size_t stringShortLength= 11;
inline constexpr std::size_t stringExtra      = 10;
inline constexpr std::size_t stringNext       = byVersion({   0,    0,   16,   16,   16});
inline constexpr std::size_t stringHash       = 12;
inline constexpr std::size_t stringLength     = 16;
inline constexpr std::size_t stringBytes      = 24;
inline constexpr std::size_t userdataMetatable= byVersion({  16,   16,   16,   24,   24});
}  // namespace at

inline constexpr std::size_t deadKeyTag       = byVersion({  11,   11,   10,   11,   11});
inline constexpr std::size_t whiteBits        = byVersion({   3,    3,    3,   24,   24});
inline constexpr std::size_t blackBit         = byVersion({   4,    4,    4,   32,   32});
inline constexpr std::size_t finalizerBit     = byVersion({   8,   16,    8,   64,   64});
inline constexpr std::size_t minorGcKind      = byVersion({ 255,    2,  255,    1,    1});
inline constexpr std::size_t varargTableFlag  = byVersion({   4,    0,    0,    0,    2});
inline constexpr std::size_t longestMetaChain = byVersion({ 100,  100, 2000, 2000, 2000});
inline constexpr std::size_t oldestPatch      = byVersion({   5,    4,    6,    4,    0});
// clang-format on

}  // namespace moonscope::worker
