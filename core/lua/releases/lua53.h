// Lua 5.3. See core/lua/release.h for what each member means.
#pragma once

#include "core/lua/releases/parts.h"

namespace moonscope::releases {

// clang-format off
inline constexpr auto opcodes53 = std::to_array<EncodedOpcode>({{"MOVE", A, B}, {"LOADK", A, Bx},
  {"LOADKX", A}, {"LOADBOOL", A, B, C}, {"LOADNIL", A, B}, {"GETUPVAL", A, B},
  {"GETTABUP", A, B, C}, {"GETTABLE", A, B, C}, {"SETTABUP", A, B, C}, {"SETUPVAL", A, B},
  {"SETTABLE", A, B, C}, {"NEWTABLE", A, B, C}, {"SELF", A, B, C}, {"ADD", A, B, C},
  {"SUB", A, B, C}, {"MUL", A, B, C}, {"MOD", A, B, C}, {"POW", A, B, C}, {"DIV", A, B, C},
  {"IDIV", A, B, C}, {"BAND", A, B, C}, {"BOR", A, B, C}, {"BXOR", A, B, C}, {"SHL", A, B, C},
  {"SHR", A, B, C}, {"UNM", A, B}, {"BNOT", A, B}, {"NOT", A, B}, {"LEN", A, B},
  {"CONCAT", A, B, C}, {"JMP", A, SBx}, {"EQ", A, B, C}, {"LT", A, B, C}, {"LE", A, B, C},
  {"TEST", A, C}, {"TESTSET", A, B, C}, {"CALL", A, B, C}, {"TAILCALL", A, B, C}, {"RETURN", A, B},
  {"FORLOOP", A, SBx}, {"FORPREP", A, SBx}, {"TFORCALL", A, C}, {"TFORLOOP", A, SBx},
  {"SETLIST", A, B, C}, {"CLOSURE", A, Bx}, {"VARARG", A, B}, {"EXTRAARG", Ax}});
inline constexpr std::array gcStates53{Mark, Mark, Sweep, Sweep, Sweep, Sweep, Finalize, Pause};

inline constexpr Release lua53{
  .name = "5.3", .oldestPatch = 6,
  .rules = {.numberHash = NumberHash::IntegerLowBits, .seedsStrings = true, .samplesStrings = true,
    .insertsNilValues = true, .insertsBeforeNewIndex = false, .fewestNodesWithLastFree = 1,
    .arrayKeyBits = 31, .arrayFill = ArrayFill::OverHalf, .alwaysCountsArray = true,
    .addsSpareNodes = false, .reinsertsBackwards = true, .nextEquatesNumbers = true,
    .roundsConstructorCounts = true, .internsAllStrings = false, .tablesHaveLen = true,
    .hasEphemerons = true, .lengthSearch = LengthSearch::FromEnd, .largestLengthProbe = INT64_MAX},
  .traits = {.tagsHaveVariants = true, .booleansInTag = false, .boxesNansOn32Bits = false,
    .splitsArray = false, .lastFreeBeforeNodes = false, .weakKeysDangle = false,
    .hasExternalStrings = false, .comparesStoredHashes = false, .linksStringBeforeGrowing = false,
    .hasLightFunctions = true, .cachesClosures = true, .storesVarargCountFirst = false,
    .hooksTailCalls = true, .hooksTailCallBeforeMove = true,
    .tracesPcAsIndex = false, .tellsAllocatorTypes = true, .seedsMathRandom = false,
    .hasTableCreate = false, .hasTablePack = true, .longestMetaChain = 2000,
    .equatesByOneHandler = false, .ordersByOneHandler = false, .derivesLessEqual = true,
    .swapsLoopCloser = false, .chainsCallHandlers = false},
  .tags = {.integer = 19, .real = 3, .deadKey = 10, .prototype = 9, .varargTable = 0},
  .gc = {.states = gcStates53, .whiteBits = 3, .blackBit = 4, .finalizerBit = 8, .oldBits = 0,
    .minorKind = std::nullopt, .majors = MajorCollections::None},
  .instructions = {sixBitOpcodes, opcodes53,
    {.namesLastNil = false, .listsCapturesInCode = false, .countsInLoopVariable = false}},
  .structs = {
    .value = {"TValue", {{"value_", 8, Payload}, {"tt_", 4, Tag}}},
    .node = {"Node", {{"i_val.value_", 8, Payload}, {"i_val.tt_", 4, Tag},
      {"i_key.nk.value_", 8, Payload}, {"i_key.nk.tt_", 4, Tag}, {"next", 4, Signed}}},
    .table = object("Table", {{"flags", 1, Bits}, byte("lsizenode"), {"sizearray", 4, Length},
      pointer("array"), pointer("node"), pointer("lastfree"), pointer("metatable"),
      pointer("gclist")}),
    .shortString = object("TString", {{"extra", 1, Extra}, byte("shrlen"), {"hash", 4, Unsigned},
      pointer("hnext"), {"getstr()", 0, Text}}),
    .longString = object("TString", {{"extra", 1, Extra}, byte("shrlen"), {"hash", 4, Unsigned},
      {"lnglen", 8, Length}, {"getstr()", 0, Text}}),
    .luaClosure = object("LClosure", {byte("nupvalues"), pointer("gclist"), pointer("p")}),
    .cClosure = object("CClosure", {byte("nupvalues"), pointer("gclist"), pointer("f")}),
    .userdata = object("Udata", {{"ttuv_", 1, Tag}, pointer("metatable"), {"len", 8, Length},
      {"user_", 8, Payload}}),
    .thread = object("lua_State", {{"nci", 2, Unsigned}, byte("status"), pointer("top"),
      pointer("l_G"), pointer("ci")})},
  .offsets = {
    .thread = {.extraSpace = 8, .pc = none, .lastTraced = 40, .stack = 56, .stackEnd = 48,
      .firstFrame = none, .allowsHook = 204, .globals = none},
    .frame = {.bytes = none, .function = 0, .previous = 16, .base = 32, .pc = 40,
      .savedFunction = 56},
    .global = {.lastAtomic = none, .mainThread = none, .seed = 80, .white = 84,
      .strings = 48, .objects = 88, .finalizable = 104, .toFinalize = 152, .metatables = 416,
      .eventNames = 224,
      .registry = 64, .threshold = 16, .debt = 24, .stopped = 87},
    .upvalue = {.cell = 0, .ownValue = 16, .nameBytes = 16, .bytes = 32}, .userValues = 32,
    .proto = {.constants = 48, .code = 56, .codeCount = 24, .children = 64, .childCount = 32,
      .lines = 72, .wholeLines = none, .firstLine = 40, .source = 104, .locals = 80,
      .localCount = 36, .upvalues = 88, .upvalueCount = 16, .parameters = 10, .varargFlags = 11,
      .registers = 12}},
  .names = {.setAny = "luaH_get", .getField = "luaH_getshortstr", .setField = "luaH_getshortstr",
    .findLong = "getgeneric", .findInteger = "luaH_getint", .findOther = "getgeneric",
    .findPrevious = "findindex",
    .slotInline = "luaH_getint", .slotByCall = "luaH_getint", .slotSomehow = "luaH_getint",
    .index = "luaV_finishget", .newIndex = "luaV_finishset", .overwrite = "luaV_fastset",
    .fill = "luaV_finishset", .writeItem = "", .writeRaw = "lua_rawset", .writeVararg = "",
    .writeSlot = "", .writeField = "", .writeNode = "", .reviveNode = "", .parts = "luaH_resize",
    .rejectKey = "luaH_newkey", .newKey = "luaH_newkey", .ignoreField = "", .insert = "luaH_newkey",
    .resize = "luaH_resize", .moveSlot = "luaH_resize", .moveNode = "luaH_resize",
    .bisectArray = "luaH_getn", .searchHash = "unbound_search", .lenMethod = "luaV_objlen",
    .clearValue = "clearvalues", .clearKey = "clearkeys", .clearEither = "atomic",
    .killKey = "removeentry", .hashString = "luaS_hash", .intern = "internshrstr",
    .linkString = "internshrstr", .makeLong = "luaS_createlngstrobj",
    .hashLong = "luaS_hashlongstr", .equalAlike = "luaV_equalobj",
    .equalShortAndLong = "luaV_equalobj", .makeClosure = "pushclosure",
    .closeUpvalue = "luaF_close", .callC = "luaD_precall", .tailCall = "OP_TAILCALL",
    .yield = "lua_yieldk"}};
// clang-format on

}  // namespace moonscope::releases
