// Lua 5.2. See core/lua/release.h for what each member means.
#pragma once

#include "core/lua/releases/parts.h"

namespace moonscope::releases {

// clang-format off
inline constexpr auto opcodes52 = std::to_array<EncodedOpcode>({{"MOVE", A, B}, {"LOADK", A, Bx},
  {"LOADKX", A}, {"LOADBOOL", A, B, C}, {"LOADNIL", A, B}, {"GETUPVAL", A, B},
  {"GETTABUP", A, B, C}, {"GETTABLE", A, B, C}, {"SETTABUP", A, B, C}, {"SETUPVAL", A, B},
  {"SETTABLE", A, B, C}, {"NEWTABLE", A, B, C}, {"SELF", A, B, C}, {"ADD", A, B, C},
  {"SUB", A, B, C}, {"MUL", A, B, C}, {"DIV", A, B, C}, {"MOD", A, B, C}, {"POW", A, B, C},
  {"UNM", A, B}, {"NOT", A, B}, {"LEN", A, B}, {"CONCAT", A, B, C}, {"JMP", A, SBx},
  {"EQ", A, B, C}, {"LT", A, B, C}, {"LE", A, B, C}, {"TEST", A, C}, {"TESTSET", A, B, C},
  {"CALL", A, B, C}, {"TAILCALL", A, B, C}, {"RETURN", A, B}, {"FORLOOP", A, SBx},
  {"FORPREP", A, SBx}, {"TFORCALL", A, C}, {"TFORLOOP", A, SBx}, {"SETLIST", A, B, C},
  {"CLOSURE", A, Bx}, {"VARARG", A, B}, {"EXTRAARG", Ax}});
inline constexpr std::array gcStates52{Mark, Mark, Sweep, Sweep, Sweep, Pause};
inline constexpr StructLayout string52 = object("TString", {{"extra", 1, Extra},
  {"hash", 4, Unsigned}, {"len", 8, Length}, {"getstr()", 0, Text}});

inline constexpr Release lua52{
  .name = "5.2", .oldestPatch = 4,
  .rules = {.numberHash = NumberHash::FloatHalvesPlusOne, .seedsStrings = true,
    .samplesStrings = true, .insertsNilValues = true, .insertsBeforeNewIndex = false,
    .fewestNodesWithLastFree = 1, .arrayKeyBits = 30, .arrayFill = ArrayFill::OverHalf,
    .alwaysCountsArray = true, .addsSpareNodes = false, .reinsertsBackwards = true,
    .nextEquatesNumbers = true, .roundsConstructorCounts = true, .internsAllStrings = false,
    .tablesHaveLen = true, .hasEphemerons = true, .lengthSearch = LengthSearch::FromEnd,
    .largestLengthProbe = INT32_MAX},
  .traits = {.tagsHaveVariants = true, .booleansInTag = false, .boxesNansOn32Bits = true,
    .splitsArray = false, .lastFreeBeforeNodes = false, .weakKeysDangle = true,
    .hasExternalStrings = false, .comparesStoredHashes = true, .linksStringBeforeGrowing = false,
    .hasLightFunctions = true, .cachesClosures = true,
    .storesVarargCountFirst = false,
    .hooksTailCalls = true, .hooksTailCallBeforeMove = true,
    .tracesPcAsIndex = false, .tellsAllocatorTypes = true, .seedsMathRandom = false,
    .hasTableCreate = false, .hasTablePack = true, .longestMetaChain = 100,
    .equatesByOneHandler = true, .ordersByOneHandler = false, .derivesLessEqual = true,
    .swapsLoopCloser = false, .chainsCallHandlers = false},
  .tags = {.integer = 3, .real = 3, .deadKey = 11, .prototype = 9, .varargTable = 0},
  .gc = {.states = gcStates52, .whiteBits = 3, .blackBit = 4, .finalizerBit = 16, .oldBits = 64,
    .minorKind = 2, .majors = MajorCollections::None},
  .instructions = {sixBitOpcodes, opcodes52,
    {.namesLastNil = false, .listsCapturesInCode = false, .countsInLoopVariable = false}},
  .structs = {
    .value = {"TValue", {{"value_", 8, Payload}, {"tt_", 4, Tag}}},
    .node = {"Node", {{"i_val.value_", 8, Payload}, {"i_val.tt_", 4, Tag},
      {"i_key.nk.value_", 8, Payload}, {"i_key.nk.tt_", 4, Tag}, pointer("next")}},
    .table = object("Table", {{"flags", 1, Bits}, byte("lsizenode"), {"sizearray", 4, Length},
      pointer("array"), pointer("node"), pointer("lastfree"), pointer("metatable"),
      pointer("gclist")}),
    .shortString = string52, .longString = string52,
    .luaClosure = object("LClosure", {byte("nupvalues"), pointer("gclist"), pointer("p")}),
    .cClosure = object("CClosure", {byte("nupvalues"), pointer("gclist"), pointer("f")}),
    .userdata = object("Udata", {pointer("metatable"), pointer("env"), {"len", 8, Length}}),
    .thread = object("lua_State", {byte("status"), pointer("top"), pointer("l_G"), pointer("ci")})},
  .offsets = {
    .thread = {.extraSpace = 0, .pc = none, .lastTraced = 40, .stack = 56, .stackEnd = 48,
      .firstFrame = none, .allowsHook = 73, .globals = none, .openUpvalues = 96},
    .frame = {.bytes = none, .function = 0, .previous = 16, .base = 48, .pc = 56,
      .savedFunction = 40, .varargCount = none},
    .global = {.lastAtomic = none, .mainThread = none, .openUpvalue = none, .seed = 80, .white = 84,
      .strings = 48, .objects = 96, .finalizable = 104, .toFinalize = 168, .metatables = 424,
      .eventNames = 288, .registry = 64,
      .threshold = 16, .debt = 24, .stopped = 87},
    .upvalue = {.cell = 16, .ownValue = 24, .nameBytes = 16, .bytes = 40, .nextOpen = 0, .touched = none},
    .userValues = 24,
    .proto = {.constants = 16, .code = 24, .codeCount = 88, .children = 32, .childCount = 96,
      .lines = 40, .wholeLines = none, .firstLine = 104, .source = 72, .locals = 48,
      .localCount = 100, .upvalues = 56, .upvalueCount = 80, .parameters = 120, .varargFlags = 121,
      .registers = 122, .constantCount = 84}},
  .names = {.setAny = "luaH_get", .getField = "luaH_getstr", .setField = "luaH_getstr",
    .findLong = "luaH_get", .findInteger = "luaH_getint", .findOther = "luaH_get",
    .findPrevious = "findindex",
    .slotInline = "luaH_getint", .slotByCall = "luaH_getint", .slotSomehow = "luaH_getint",
    .index = "luaV_gettable", .newIndex = "luaV_settable", .overwrite = "luaV_settable",
    .fill = "luaV_settable", .writeItem = "luaH_setint", .writeRaw = "lua_rawset",
    .writeVararg = "", .writeSlot = "", .writeField = "", .writeNode = "", .reviveNode = "",
    .parts = "luaH_resize", .rejectKey = "luaH_newkey", .newKey = "luaH_newkey", .ignoreField = "",
    .insert = "luaH_newkey", .resize = "luaH_resize", .moveSlot = "luaH_resize",
    .moveNode = "luaH_resize", .bisectArray = "luaH_getn", .searchHash = "unbound_search",
    .lenMethod = "luaV_objlen", .clearValue = "clearvalues", .clearKey = "clearkeys",
    .clearEither = "atomic", .killKey = "removeentry", .hashString = "luaS_hash",
    .intern = "internshrstr", .linkString = "newshrstr", .makeLong = "luaS_newlstr",
    .hashLong = "mainposition", .equalAlike = "luaV_equalobj_", .equalShortAndLong = "equalobj",
    .makeClosure = "pushclosure", .closeUpvalue = "luaF_close", .callC = "luaD_precall",
    .tailCall = "OP_TAILCALL", .yield = "lua_yieldk"}};
// clang-format on

}  // namespace moonscope::releases
