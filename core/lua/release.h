// Everything that differs between Lua releases. Each has one record, in releases/. No member has a
// default, so that a record which leaves one out does not compile.
#pragma once

#include "core/lua/instruction_set.h"
#include "core/lua/rules.h"
#include "core/lua/struct_layout.h"

namespace moonscope {

// What a release does, besides the rules of its tables.
struct Traits {
  bool tagsHaveVariants;  // and a bit for collectable values
  bool booleansInTag;
  bool boxesNansOn32Bits;
  bool splitsArray;               // tags lie apart from values, with the length hint between them
  bool lastFreeBeforeNodes;       // and not in the table's header
  bool weakKeysDangle;            // a weak table's node can keep the address of a freed key
  bool hasExternalStrings;        // so a long string points to its bytes
  bool comparesStoredHashes;      // when it looks for an interned string
  bool linksStringBeforeGrowing;  // the string table
  bool hasLightFunctions;
  bool cachesClosures;
  bool storesVarargCountFirst;
  bool hooksTailCalls;           // otherwise it adds a return event for each
  bool hooksTailCallBeforeMove;  // of the new frame over its caller's
  bool tracesPcAsIndex;          // and not as a pointer
  bool tellsAllocatorTypes;
  bool seedsMathRandom;  // differently in each run
  bool hasTableCreate;
  bool hasTablePack;
  std::uint32_t longestMetaChain;
  bool equatesByOneHandler;  // both operands must have the same __eq
  bool ordersByOneHandler;   // and the same type, and the same __lt or __le
  bool derivesLessEqual;     // without __le, a <= b is not (b < a)
  bool swapsLoopCloser;      // with the control variable, as a generic for begins
  bool chainsCallHandlers;   // __call need not be a function
};

struct Tags {
  std::uint8_t integer, real, deadKey, prototype;
  std::uint8_t varargTable;  // among a prototype's flags
};

enum class GcPhase : std::uint8_t { Pause, Mark, Sweep, Finalize };
constexpr auto namesOf(GcPhase /*tag*/) {
  return std::to_array<std::string_view>({"pause", "mark", "sweep", "finalize"});
}

// What the generational mode turns to while minor collections would free too little.
enum class MajorCollections : std::uint8_t { None, InOneGo, Stepwise };

struct GcFacts {
  std::span<const GcPhase> states;  // by the value of gcstate
  std::uint8_t whiteBits, blackBit, finalizerBit, oldBits;
  std::optional<std::uint8_t> minorKind;  // the value of gckind
  MajorCollections majors;
};

// The structs that pictures show. The worker takes its offsets into them from here too.
struct Structs {
  StructLayout value, node, table, shortString, longString, luaClosure, cClosure, userdata, thread;

  const StructLayout& operator[](Struct which) const;
};

// Byte offsets into what only the worker reads.
struct Offsets {
  static constexpr std::size_t none = 0xFFFF;  // a field that the release lacks

  // clang-format off
  struct { std::size_t extraSpace, pc, lastTraced, stack, stackEnd, firstFrame, allowsHook,
                       globals, openUpvalues; } thread;
  struct { std::size_t bytes, function, previous, base, pc, savedFunction, varargCount; } frame;
  struct { std::size_t lastAtomic, mainThread, openUpvalue, seed, white, strings, objects,
                       finalizable, toFinalize, metatables, eventNames, registry, threshold,
                       debt, stopped; } global;
  struct { std::size_t cell, ownValue, nameBytes, bytes, nextOpen, touched; } upvalue;
  std::size_t userValues;
  struct { std::size_t constants, code, codeCount, children, childCount, lines, wholeLines,
                       firstLine, source, locals, localCount, upvalues, upvalueCount, parameters,
                       varargFlags, registers, constantCount; } proto;
  // clang-format on
};

// What the C source calls the code behind a step, where releases differ. An empty name says
// nothing.
using CName = std::string_view;
struct CNames {
  // Finding a key, to read it and to store under it.
  CName setAny, getField, setField, findLong, findInteger, findOther, findPrevious;
  CName slotInline, slotByCall, slotSomehow, index, newIndex;
  // Writing into a place that the key has: first where the caller writes, then where the search
  // does.
  CName overwrite, fill, writeItem, writeRaw, writeVararg;
  CName writeSlot, writeField, writeNode, reviveNode;
  CName parts, rejectKey, newKey, ignoreField, insert, resize, moveSlot, moveNode;
  CName bisectArray, searchHash, lenMethod;
  CName clearValue, clearKey, clearEither, killKey;
  CName hashString, intern, linkString, makeLong, hashLong, equalAlike, equalShortAndLong;
  CName makeClosure, closeUpvalue, callC, tailCall, yield;
};

struct Release {
  std::string_view name;
  std::uint32_t oldestPatch;  // that the record is true of
  Rules rules;
  Traits traits;
  Tags tags;
  GcFacts gc;
  InstructionSet instructions;
  Structs structs;
  Offsets offsets;
  CNames names;
};

const Release& releaseOf(LuaVersion version);

}  // namespace moonscope
