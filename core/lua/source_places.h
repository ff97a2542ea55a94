// Where each kind of step stands in a release's C source, and what its variables hold there.
// A place is given by a function and a few identifiers, so that it holds for every patch release.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/lua/release.h"

namespace moonscope {

// A release has a place for the stops that its code tells apart.
// clang-format off
enum class Stop : std::uint8_t {
  Create, CreateArray, CreateNodes, Free,
  // Finding a key.
  Convert, NilKey, Slot, RaiseLimit, SlotPastLimit, ChainStart, ChainPass, ChainHit, ChainEnd,
  // Storing under it.
  Write, WriteSlot, WriteNode, StoreItem, IgnoreNil, RejectNil, RejectNan,
  // A new key.
  Position, Taken, FreeByCursor, FreeBySearch, NoneFree, Relink, Relocate, LinkFree, LinkHome,
  Insert, StoreAfterRehash,
  // Rehash and resize.
  Census, CensusOfNodes, EmptyBin, SizeFails, SizeFits, Decide, AddSpare,
  AllocateArray, AllocateNodes, MoveSlot, MoveNode, FreeOldNodes, EndResize,
  // The length. Below and above are from where the search starts.
  FirstLook, LookBelow, LookAbove, LookAtEnd, LookPastArray, LookAtLargest,
  DoublePresent, DoubleAbsent, BisectPresent, BisectAbsent, CountUp,
  Hint, HintJustBelow, HintBelow, HintAbove, HintAtEnd,
  BorderInArray, BorderJustBelow, BorderBelow, BorderAtStart, BorderAbove, BorderAtEnd,
  BorderAfterLook, BorderInNodes, BorderLargest, BorderCounted,
  // Traversal, metatables and the collector.
  Resume, RejectUnknown, VisitSlot, VisitNode, Exhausted,
  FindHandler, AskMetatable, CallHandler, IndexHandler, SetMetatable, ClearSlot, ClearNode, KillKey,
  // Strings.
  HashBytes, HashString, FindString, LinkString, ResizeStrings, SweepString,
  MakeLong, MakeExternal, HashLong, CompareShort, CompareLong, CompareShortAndLong,
  // Declarations, which do not run.
  TagAlone, IntegerMember, FloatMember, BooleanMember, FunctionMember, PointerMember, ObjectHeader,
  NodeValue,
};

enum class Quantity : std::uint8_t {
  Table, Null, Value, Handler,
  GivenKey,  // as the script gave it
  Key,       // as converted, or the one that a resize is moving
  Node, Free, Other, LastFree, OldNode,
  Cell,    // points to the value in a slot or a node
  Offset,  // of a slot or a node, from 0
  Index, IndexBefore,  // an integer key, and one less
  Bins, Bin, IntegerKeys, AllKeys, AnyEmptyNode, Candidate, KeysSoFar,
  ArraySize, ArrayKeys, HashKeys, OldArraySize, OldNodeCount,
  Start, Low, High, NeighboursTried, Border,
  String, OtherString, Length, Seed, Hash, Bucket, Buckets,
};
// clang-format on

struct Watch {
  std::string_view name;  // a C expression
  Quantity quantity;
};

struct SourcePlace {
  Stop stop;
  std::string_view path;  // see CFile::follow
  std::vector<Watch> watches;
  std::string_view file;
  CName function;
};

const std::vector<SourcePlace>& sourcePlacesOf(LuaVersion version);

}  // namespace moonscope
