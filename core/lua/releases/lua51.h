// Lua 5.1. See core/lua/release.h for what each member means.
#pragma once

#include "core/lua/releases/parts.h"

namespace moonscope::releases {

// clang-format off
inline constexpr auto opcodes51 = std::to_array<EncodedOpcode>({{"MOVE", A, B}, {"LOADK", A, Bx},
  {"LOADBOOL", A, B, C}, {"LOADNIL", A, B}, {"GETUPVAL", A, B}, {"GETGLOBAL", A, Bx},
  {"GETTABLE", A, B, C}, {"SETGLOBAL", A, Bx}, {"SETUPVAL", A, B}, {"SETTABLE", A, B, C},
  {"NEWTABLE", A, B, C}, {"SELF", A, B, C}, {"ADD", A, B, C}, {"SUB", A, B, C}, {"MUL", A, B, C},
  {"DIV", A, B, C}, {"MOD", A, B, C}, {"POW", A, B, C}, {"UNM", A, B}, {"NOT", A, B}, {"LEN", A, B},
  {"CONCAT", A, B, C}, {"JMP", SBx}, {"EQ", A, B, C}, {"LT", A, B, C}, {"LE", A, B, C},
  {"TEST", A, C}, {"TESTSET", A, B, C}, {"CALL", A, B, C}, {"TAILCALL", A, B, C}, {"RETURN", A, B},
  {"FORLOOP", A, SBx}, {"FORPREP", A, SBx}, {"TFORLOOP", A, C}, {"SETLIST", A, B, C}, {"CLOSE", A},
  {"CLOSURE", A, Bx}, {"VARARG", A, B}});
inline constexpr std::array gcStates51{Pause, Mark, Sweep, Sweep, Finalize};
inline constexpr StructLayout string51 = object("TString", {{"reserved", 1, Extra},
  {"hash", 4, Unsigned}, {"len", 8, Length}, {"getstr()", 0, Text}});

inline constexpr Release lua51{
  .name = "5.1", .oldestPatch = 5,
  .rules = {.numberHash = NumberHash::FloatHalves, .seedsStrings = false, .samplesStrings = true,
    .insertsNilValues = true, .insertsBeforeNewIndex = true, .fewestNodesWithLastFree = 1,
    .arrayKeyBits = 26, .arrayFill = ArrayFill::OverHalf, .alwaysCountsArray = true,
    .addsSpareNodes = false, .reinsertsBackwards = true, .nextEquatesNumbers = true,
    .roundsConstructorCounts = true, .internsAllStrings = true, .tablesHaveLen = false,
    .hasEphemerons = false, .lengthSearch = LengthSearch::FromEnd, .largestLengthProbe = INT32_MAX},
  .traits = {.tagsHaveVariants = false, .booleansInTag = false, .boxesNansOn32Bits = false,
    .splitsArray = false, .lastFreeBeforeNodes = false, .weakKeysDangle = true,
    .hasExternalStrings = false, .comparesStoredHashes = false, .linksStringBeforeGrowing = true,
    .hasLightFunctions = false, .cachesClosures = false,
    .storesVarargCountFirst = false,
    .hooksTailCalls = false, .hooksTailCallBeforeMove = true,
    .tracesPcAsIndex = false, .tellsAllocatorTypes = false, .seedsMathRandom = false,
    .hasTableCreate = false, .hasTablePack = false, .longestMetaChain = 100,
    .equatesByOneHandler = true, .ordersByOneHandler = true, .derivesLessEqual = true,
    .swapsLoopCloser = false, .chainsCallHandlers = false},
  .tags = {.integer = 3, .real = 3, .deadKey = 11, .prototype = 9, .varargTable = 4},
  .gc = {.states = gcStates51, .whiteBits = 3, .blackBit = 4, .finalizerBit = 8, .oldBits = 0,
    .minorKind = std::nullopt, .majors = MajorCollections::None},
  .instructions = {sixBitOpcodes, opcodes51,
    {.namesLastNil = true, .listsCapturesInCode = true, .countsInLoopVariable = false}},
  .structs = {
    .value = {"TValue", {{"value", 8, Payload}, {"tt", 4, Tag}}},
    .node = {"Node", {{"i_val.value", 8, Payload}, {"i_val.tt", 4, Tag},
      {"i_key.nk.value", 8, Payload}, {"i_key.nk.tt", 4, Tag}, pointer("next")}},
    .table = object("Table", {{"flags", 1, Bits}, byte("lsizenode"), pointer("metatable"),
      pointer("array"), pointer("node"), pointer("lastfree"), pointer("gclist"),
      {"sizearray", 4, Length}}),
    .shortString = string51, .longString = string51,
    .luaClosure = object("LClosure", {byte("isC"), byte("nupvalues"), pointer("gclist"),
      pointer("env"), pointer("p")}),
    .cClosure = object("CClosure", {byte("isC"), byte("nupvalues"), pointer("gclist"),
      pointer("env"), pointer("f")}),
    .userdata = object("Udata", {pointer("metatable"), pointer("env"), {"len", 8, Length}}),
    .thread = object("lua_State", {byte("status"), pointer("top"), pointer("base"), pointer("l_G"),
      pointer("ci")})},
  .offsets = {
    .thread = {.extraSpace = 0, .pc = 48, .lastTraced = none, .stack = 64, .stackEnd = 56,
      .firstFrame = 80, .allowsHook = 101, .globals = 120, .openUpvalues = 152},
    .frame = {.bytes = 40, .function = 8, .previous = none, .base = 0, .pc = 24,
      .savedFunction = none, .varargCount = none},
    .global = {.lastAtomic = none, .mainThread = 176, .openUpvalue = 216, .seed = none, .white = 32,
      .strings = 0, .objects = 40, .finalizable = none, .toFinalize = 80, .metatables = 224,
      .eventNames = 296, .registry = 160,
      .threshold = 112, .debt = 120, .stopped = none},
    .upvalue = {.cell = 16, .ownValue = 24, .nameBytes = 8, .bytes = 40, .nextOpen = 0, .touched = none},
    .userValues = 24,
    .proto = {.constants = 16, .code = 24, .codeCount = 80, .children = 32, .childCount = 88,
      .lines = 40, .wholeLines = none, .firstLine = 96, .source = 64, .locals = 48,
      .localCount = 92, .upvalues = 56, .upvalueCount = 72, .parameters = 113, .varargFlags = 114,
      .registers = 115, .constantCount = 76}},
  .names = {.setAny = "luaH_get", .getField = "luaH_getstr", .setField = "luaH_getstr",
    .findLong = "luaH_getstr", .findInteger = "luaH_getnum", .findOther = "luaH_get",
    .findPrevious = "findindex",
    .slotInline = "luaH_getnum", .slotByCall = "luaH_getnum", .slotSomehow = "luaH_getnum",
    .index = "luaV_gettable", .newIndex = "luaV_settable", .overwrite = "luaV_settable",
    .fill = "luaV_settable", .writeItem = "lua_rawseti", .writeRaw = "lua_rawset",
    .writeVararg = "adjust_varargs", .writeSlot = "", .writeField = "", .writeNode = "",
    .reviveNode = "", .parts = "luaH_new", .rejectKey = "luaH_set", .newKey = "newkey",
    .ignoreField = "", .insert = "newkey", .resize = "resize", .moveSlot = "resize",
    .moveNode = "resize", .bisectArray = "luaH_getn", .searchHash = "unbound_search",
    .lenMethod = "", .clearValue = "cleartable", .clearKey = "cleartable",
    .clearEither = "cleartable", .killKey = "removeentry", .hashString = "luaS_newlstr",
    .intern = "luaS_newlstr", .linkString = "newlstr", .makeLong = "luaS_newlstr",
    .hashLong = "mainposition", .equalAlike = "luaV_equalval", .equalShortAndLong = "luaV_equalval",
    .makeClosure = "OP_CLOSURE", .closeUpvalue = "luaF_close", .callC = "luaD_precall",
    .tailCall = "OP_TAILCALL", .yield = "lua_yield"}};
// clang-format on

}  // namespace moonscope::releases
