// Every range of releases is closed, so a new release has no places until they are checked.
#include "core/lua/source_places.h"

#include <array>
#include <initializer_list>

#include "core/base/numeric.h"

namespace moonscope {
namespace {

class PlaceList {
 public:
  explicit PlaceList(LuaVersion version) : version_(version) {
    addLookups();
    addWrites();
    addInsertion();
    addRehash();
    addResize();
    addLength();
    addTraversalAndLife();
    addStrings();
    addDeclarations();
  }

  std::vector<SourcePlace> places;

 private:
  using enum LuaVersion;
  using enum Stop;
  using Is = Quantity;

  void add(LuaVersion first, LuaVersion last, std::string_view file, CName function,
           std::initializer_list<SourcePlace> lines) {
    if (version_ < first || version_ > last) return;
    for (const SourcePlace& line : lines) {
      places.push_back({line.stop, line.path, line.watches, file, function});
    }
  }
  void add(LuaVersion first, LuaVersion last, CName function,
           std::initializer_list<SourcePlace> lines) {
    add(first, last, "ltable.c", function, lines);
  }

  // clang-format off
  static constexpr Watch t{"t", Is::Table}, h{"h", Is::Table}, key{"key", Is::Key},
    given{"key", Is::GivenKey}, val{"val", Is::Value}, value{"value", Is::Value},
    n{"n", Is::Node}, mp{"mp", Is::Node}, othern{"othern", Is::Other}, slot{"slot", Is::Cell},
    offset{"i", Is::Offset}, low{"i", Is::Low};

  void addLookups() {
    for (const CName walker : {names_.getField, names_.findInteger, names_.findOther}) {
      add(Lua51, Lua55, walker, {
        {ChainStart, "Node n", {n, key, t}},
        {ChainPass, "Node n / if", {n, key, t}},
        {ChainHit, "return gval", {n, key, t}}});
      add(Lua51, Lua52, walker, {{ChainEnd, "return gval / return", {{"n", Is::Null}, key, t}}});
      add(Lua53, Lua55, walker, {{ChainEnd, "return gval / return", {n, key, t}}});
    }
    add(Lua51, Lua53, "luaH_get", {{NilKey, "LUA_TNIL", {given, t}}});
    add(Lua54, Lua54, "luaH_get", {{NilKey, "LUA_VNIL", {given, t}}});
    add(Lua55, Lua55, "luaH_get", {{NilKey, "absentkey", {given, t}}});
    add(Lua53, Lua55, "luaH_get", {{Convert, "if k", {given, {"k", Is::Key}, t}}});
    add(Lua55, Lua55, "luaH_pset", {
      {NilKey, "LUA_VNIL", {given, t}},
      {Convert, "if k", {given, {"k", Is::Key}, t}}});

    const Watch index{"key", Is::Index}, u{"u", Is::Offset};
    add(Lua51, Lua54, names_.slotByCall, {{Slot, "return array", {index, t}}});
    add(Lua54, Lua54, "luaH_getint", {
      {RaiseLimit, "alimit cast_uint", {{"t->alimit", Is::Index}, index, t}},
      {SlotPastLimit, "return array / return array", {index, {"t->alimit", Is::Index}, t}}});
    add(Lua54, Lua54, "lvm.h", "luaV_fastgeti", {{Slot, "array", {{"k", Is::Index}, t}}});
    add(Lua55, Lua55, "luaH_getint", {{Slot, "getArrTag", {{"k", Is::Index}, t}}});
    add(Lua55, Lua55, "ltable.h", "luaH_fastgeti", {{Slot, "getArrTag", {u, h}}});
    add(Lua55, Lua55, "ltable.h", "luaH_fastseti", {
      {Slot, "getArrTag", {u, h}},
      {WriteSlot, "fval2arr", {u, val, h}}});
  }

  void addWrites() {
    add(Lua51, Lua52, "lvm.c", "luaV_settable",
      {{Write, "setobj2t", {{"oldval", Is::Cell}, given, val, h}}});
    add(Lua51, Lua53, "lapi.c", "lua_rawset", {{Write, "setobj2t"}});
    add(Lua51, Lua51, "lapi.c", "lua_rawseti", {{Write, "setobj2t", {{"n", Is::Key}}}});
    add(Lua51, Lua51, "ldo.c", "adjust_varargs",
      {{WriteSlot, "setobj2n", {offset, {"htab", Is::Table}}}});
    add(Lua52, Lua52, "luaH_setint", {{Write, "setobj2t", {{"cell", Is::Cell}, key, value, t}}});
    add(Lua53, Lua53, "lvm.h", "luaV_fastset", {{Write, "setobj2t", {slot, {"v", Is::Value}, t}}});
    add(Lua53, Lua53, "lvm.c", "luaV_finishset", {{Write, "setobj2t", {slot, given, val, h}}});
    add(Lua54, Lua54, "lvm.h", "luaV_finishfastset",
      {{Write, "setobj2t", {slot, {"v", Is::Value}, t}}});
    add(Lua54, Lua54, "luaH_finishset", {{Write, "setobj2t", {slot, given, value, t}}});
    add(Lua54, Lua54, "luaH_newkey", {{IgnoreNil, "ttisnil value / return", {key, value, t}}});
    add(Lua55, Lua55, "luaH_setint", {{WriteSlot, "obj2arr", {{"ik", Is::Index}, value, t}}});
    add(Lua55, Lua55, "finishnodeset", {{WriteNode, "setobj", {slot, val, t}}});
    add(Lua55, Lua55, "luaH_finishset", {{WriteNode, "setobj2t", {given, value, t}}});
    add(Lua55, Lua55, "luaH_psetshortstr", {
      {WriteNode, "setobj", {slot, key, val, t}},
      {IgnoreNil, "ttisnil val / return", {key, val, t}}});
    add(Lua55, Lua55, "luaH_newkey", {{IgnoreNil, "ttisnil value", {key, value, t}}});
    add(Lua51, Lua55, names_.rejectKey, {
      {RejectNil, "luaG_runerror", {given, t}},
      {RejectNan, "luaG_runerror / luaG_runerror", {given, t}}});
    add(Lua51, Lua53, "lvm.c", "luaV_execute",
      {{StoreItem, "OP_SETLIST / last val", {val, {"last", Is::IndexBefore}, h}}});
    add(Lua54, Lua55, "lvm.c", "luaV_execute",
      {{StoreItem, "OP_SETLIST / last val", {{"last", Is::Index}, val, h}}});
  }

  void addInsertion() {
    const Watch f{"f", Is::Free}, oldF{"n", Is::Free}, lastfree{"t->lastfree", Is::LastFree};
    add(Lua51, Lua55, names_.insert, {
      {Position, "mp key", {mp, key, t}},
      {Taken, "gval mp", {mp, key, t}}});
    add(Lua51, Lua52, names_.insert, {
      {Relink, "gnext othern n", {mp, othern, oldF, key, t}},
      {Relocate, "gnext othern n / n mp", {mp, othern, oldF, key, t}},
      {LinkFree, "gnext n gnext", {mp, othern, oldF, key, t}},
      {LinkHome, "gnext n gnext / gnext mp", {mp, othern, oldF, key, t}},
      {Insert, "gkey mp key", {mp, key, t}}});
    add(Lua53, Lua55, names_.insert, {
      {Relink, "gnext othern f", {mp, othern, f, key, t}},
      {Relocate, "gnext othern f / f mp", {mp, othern, f, key, t}},
      {LinkFree, "gnext f gnext", {mp, othern, f, key, t}},
      {LinkHome, "gnext f gnext / gnext mp", {mp, othern, f, key, t}}});
    add(Lua53, Lua53, names_.insert, {{Insert, "setnodekey", {mp, key, t}}});
    add(Lua54, Lua55, names_.insert, {{Insert, "setnodekey", {mp, key, value, t}}});
    add(Lua51, Lua54, names_.insert, {{StoreAfterRehash, "luaH_set", {key, t}}});
    add(Lua55, Lua55, "newcheckedkey",
      {{StoreAfterRehash, "obj2arr", {{"i", Is::Index}, key, value, t}}});

    add(Lua51, Lua54, "getfreepos", {{FreeByCursor, "return", {lastfree, t}}});
    // 5.1's lastfree ends before the first node.
    add(Lua51, Lua51, "getfreepos", {{NoneFree, "NULL", {t}}});
    add(Lua52, Lua54, "getfreepos", {{NoneFree, "NULL", {lastfree, t}}});
    add(Lua55, Lua55, "getfreepos", {
      {FreeByCursor, "return", {{"free", Is::Free}, {"getlastfree(t)", Is::LastFree}, t}},
      {FreeBySearch, "return / return", {{"free", Is::Free}, offset, t}},
      {NoneFree, "NULL", {t}}});
  }

  void addRehash() {
    const Watch nums{"nums", Is::Bins}, total{"totaluse", Is::AllKeys}, ek{"ek", Is::Key},
      na{"na", Is::ArrayKeys}, asize{"asize", Is::ArraySize};
    add(Lua51, Lua52, "rehash", {
      {Census, "countint / totaluse", {nums, {"nasize", Is::IntegerKeys}, total, ek, t}},
      {Decide, "computesizes", {{"nasize", Is::ArraySize}, na, total, nums, t}}});
    add(Lua53, Lua54, "rehash", {
      {Census, "countint / totaluse", {nums, {"na", Is::IntegerKeys}, total, ek, t}},
      {Decide, "computesizes", {asize, na, total, nums, t}}});
    const Watch all{"ct.total", Is::AllKeys}, deleted{"ct.deleted", Is::AnyEmptyNode};
    const std::vector<Watch> counted{{"ct.nums", Is::Bins}, {"ct.na", Is::IntegerKeys}, all, deleted, ek, t},
      decided{asize, {"nsize", Is::HashKeys}, {"ct.na", Is::ArrayKeys}, all, deleted, t};
    add(Lua55, Lua55, "rehash", {
      {CensusOfNodes, "numusehash", counted},
      {Census, "numusearray", counted},
      {Decide, "nsize total", decided},
      {AddSpare, "if deleted / nsize", decided}});

    const auto testing = [&](std::string_view best, std::string_view count, std::string_view bins) {
      return std::vector<Watch>{{"twotoi", Is::Candidate}, {"a", Is::KeysSoFar},
        {best, Is::ArraySize}, na, {"i", Is::Bin}, {count, Is::IntegerKeys}, {bins, Is::Bins}};
    };
    const std::vector<Watch> tested = version_ <= Lua52 ? testing("n", "*narray", "nums")
      : version_ <= Lua54 ? testing("optimal", "*pna", "nums") : testing("optimal", "ct->na", "ct->nums");
    add(Lua51, Lua53, "computesizes", {{EmptyBin, "if nums", tested}});
    add(Lua51, Lua54, "computesizes", {{SizeFails, "if a", tested}});
    add(Lua55, Lua55, "computesizes", {{SizeFails, "if", tested}});
    add(Lua51, Lua55, "computesizes", {{SizeFits, "if / na a", tested}});
  }

  void addResize() {
    const std::vector<Watch> sizes{{version_ <= Lua53 ? "nasize" : "newasize", Is::ArraySize},
      {"nhsize", Is::HashKeys}, {"oldasize", Is::OldArraySize}, t};
    const Watch old{"old", Is::OldNode}, j{"j", Is::Offset}, narray{"narray", Is::ArraySize};
    add(Lua51, Lua55, "luaH_new", {{Create, "return", {t}}});
    add(Lua51, Lua51, "luaH_new", {
      {CreateArray, "setarrayvector", {narray, t}},
      {CreateNodes, "setnodevector", {narray, t}}});
    add(Lua51, Lua53, names_.resize, {
      {AllocateArray, "setarrayvector", sizes},
      {FreeOldNodes, "luaM_freearray", sizes},
      {EndResize, "luaH_set / if", sizes}});
    add(Lua51, Lua52, names_.resize, {
      {AllocateNodes, "setnodevector", sizes},
      {MoveNode, "luaH_set", {old, offset, t}}});
    add(Lua53, Lua53, names_.resize, {
      {AllocateNodes, "auxsetnode", sizes},
      {MoveNode, "luaH_set", {old, j, t}}});
    add(Lua54, Lua55, names_.resize, {
      {AllocateArray, "newarray newasize", sizes},
      {AllocateNodes, "setnodevector", sizes},
      {EndResize, "freehash / freehash", sizes}});
    const std::vector<Watch> cutting{offset, sizes[0], sizes[2], t},
      moving{old, j, {"k", Is::Key}, {"size", Is::OldNodeCount}, t};
    add(Lua51, Lua54, names_.moveSlot, {{MoveSlot, "for / if / i", cutting}});
    add(Lua55, Lua55, names_.moveSlot, {{MoveSlot, "insertkey", cutting}});
    add(Lua54, Lua55, names_.moveNode, {{MoveNode, "k gval", moving}});
  }

  void addLength() {
    const Watch j{"j", Is::Index}, border{"i", Is::Border}, limit{"limit", Is::Index},
      start{"limit", Is::Start}, asize{"asize", Is::ArraySize}, boundary{"boundary", Is::Border},
      alimit{"t->alimit", Is::Border}, tried{"i", Is::NeighboursTried};
    for (const CName function : {names_.bisectArray, names_.searchHash}) {
      const std::vector<Watch> bounds{low, {"j", Is::High}, {"m", Is::Index}};
      add(Lua51, Lua55, function, {{BisectAbsent, "if m", bounds}, {BisectPresent, "else m", bounds}});
    }
    add(Lua51, Lua55, names_.searchHash, {{BorderInNodes, "else m / return", {border, t}}});
    add(Lua51, Lua53, "luaH_getn", {
      {FirstLook, "if", {j, t}},
      {BorderInArray, "return", {border, t}},
      {BorderAtEnd, "return j", {{"j", Is::Border}, t}}});
    add(Lua51, Lua53, "unbound_search", {
      {DoubleAbsent, "while", {low, j, t}},
      {DoublePresent, "while / i", {low, j, t}},
      {CountUp, "while / while", {{"i", Is::Index}, t}},
      {BorderCounted, "return", {{"i", Is::Index}, t}},
      {BorderAfterLook, "else m / return", {border, t}}});
    add(Lua54, Lua55, "hash_search", {
      {LookAtLargest, "else / if", {j, t}},
      {BorderLargest, "return", {{"j", Is::Border}, t}}});
    add(Lua54, Lua54, "hash_search", {
      {DoubleAbsent, "while", {low, j, t}},
      {DoublePresent, "do / i", {low, j, t}}});
    add(Lua55, Lua55, "hash_search", {
      {DoubleAbsent, "while", {low, j, t}},
      {DoublePresent, "while / i", {low, j, t}}});
    add(Lua54, Lua54, "luaH_getn", {
      {FirstLook, "if", {limit, t}},
      {LookBelow, "if / if", {start, t}},
      {HintJustBelow, "alimit limit", {alimit, start, t}},
      {BorderJustBelow, "return", {start, t}},
      {HintBelow, "alimit boundary", {alimit, boundary, start, t}},
      {BorderBelow, "return boundary", {boundary, start, t}},
      {LookAbove, "limitequalsasize / if", {start, t}},
      {BorderAtStart, "limitequalsasize / return", {start, t}},
      {LookAtEnd, "limitequalsasize / if / if", {limit, t}},
      {HintAbove, "limitequalsasize / binsearch / alimit", {alimit, boundary, t}},
      {BorderAbove, "limitequalsasize / return boundary", {boundary, t}},
      {LookPastArray, "isdummy", {{"limit", Is::ArraySize}, t}},
      {BorderAtEnd, "isdummy / return", {{"limit", Is::Border}, t}}});
    add(Lua55, Lua55, "luaH_getn", {
      {FirstLook, "arraykeyisempty", {limit, asize, t}},
      {LookBelow, "for / if", {limit, tried, asize, t}},
      {LookAbove, "for / for / if", {limit, tried, asize, t}},
      {LookAtEnd, "arraykeyisempty asize", {asize, t}},
      {HintAtEnd, "lenhint asize", {asize, t}},
      {LookPastArray, "isdummy", {asize, t}},
      {BorderAtEnd, "isdummy / return", {asize, t}}});
    add(Lua55, Lua55, "newhint", {
      {Hint, "lenhint", {{"hint", Is::Border}, t}},
      {BorderInArray, "return", {{"hint", Is::Border}, t}}});
  }

  void addTraversalAndLife() {
    add(Lua51, Lua53, "findindex", {
      {ChainStart, "Node n", {n, key, t}},
      {ChainPass, "Node n / if", {n, key, t}},
      {Resume, "i gnode", {n, offset, key, t}}});
    add(Lua54, Lua55, "findindex", {{Resume, "i gnode", {offset, key, t}}});
    add(Lua51, Lua55, "findindex", {{RejectUnknown, "luaG_runerror", {key, t}}});
    add(Lua51, Lua55, "luaH_next", {
      {VisitSlot, "for / key", {offset, key, t}},
      {VisitNode, "for / for / key", {offset, key, t}},
      {Exhausted, "return / return / return", {t}}});

    const Watch tm{"tm", Is::Handler};
    add(Lua51, Lua55, "ltm.c", "luaT_gettm", {{FindHandler, "return tm", {tm}}});
    add(Lua51, Lua55, "ltm.c", "luaT_gettmbyobj", {{AskMetatable, "return mt", {}}});
    for (const CName function : {names_.index, names_.newIndex}) {
      add(Lua51, Lua55, "lvm.c", function, {
        {CallHandler, "ttisfunction / tm", {tm, given, t}},
        {IndexHandler, "ttisfunction / return / tm", {tm, given}}});
    }
    add(Lua52, Lua55, "lvm.c", "luaV_objlen", {{CallHandler, "tm rb ra", {tm, {"rb", Is::Table}}}});
    add(Lua51, Lua55, "lapi.c", "lua_setmetatable",
      {{SetMetatable, "hvalue metatable", {{"mt", Is::Handler}, {"obj", Is::Table}}}});

    add(Lua51, Lua54, "lgc.c", names_.clearValue, {{ClearSlot, "iscleared / o", {offset, h}}});
    add(Lua55, Lua55, "lgc.c", names_.clearValue, {{ClearSlot, "getArrTag", {offset, h}}});
    add(Lua51, Lua55, "lgc.c", names_.clearValue, {{ClearNode, "iscleared n / gval", {n, h}}});
    add(Lua52, Lua55, "lgc.c", names_.clearKey, {{ClearNode, "iscleared n / gval", {n, h}}});
    add(Lua51, Lua55, "lgc.c", names_.killKey, {{KillKey, "if / n", {n}}});
    add(Lua51, Lua55, "luaH_free", {{Free, "luaM_free", {t}}});
  }

  void addStrings() {
    const Watch ts{"ts", Is::String}, l{"l", Is::Length}, hash{"h", Is::Hash};
    const std::vector<Watch> pair{{"t1", Is::String}, {"t2", Is::OtherString}};
    constexpr std::string_view file = "lstring.c";
    add(Lua51, Lua51, file, "luaS_newlstr", {{HashBytes, "h str", {hash, l}}});
    add(Lua52, Lua55, file, "luaS_hash", {{HashString, "return", {hash, {"seed", Is::Seed}}}});
    add(Lua51, Lua55, file, names_.intern, {{FindString, "return ts", {ts, hash, l}}});
    add(Lua51, Lua51, file, "newlstr", {{LinkString, "obj2gco", {ts, {"h", Is::Bucket}, l}}});
    add(Lua52, Lua52, file, "newshrstr", {{LinkString, "createstrobj", {{"s", Is::String}, hash, l}}});
    add(Lua53, Lua55, file, "internshrstr", {{LinkString, "hnext list / list", {ts, hash, l}}});
    add(Lua51, Lua53, file, "luaS_resize",
      {{ResizeStrings, "while / lmod", {{"newsize", Is::Buckets}}}});
    add(Lua54, Lua55, file, "tablerehash", {{ResizeStrings, "lmod", {{"nsize", Is::Buckets}}}});
    add(Lua51, Lua52, "lgc.c", "freeobj", {{SweepString, "nuse"}});
    add(Lua53, Lua55, file, "luaS_remove", {{SweepString, "nuse"}});
    add(Lua52, Lua52, file, "luaS_newlstr", {{MakeLong, "createstrobj", {l}}});
    add(Lua53, Lua55, file, "luaS_createlngstrobj", {{MakeLong, "createstrobj", {l}}});
    add(Lua55, Lua55, file, "luaS_newextlstr", {{MakeExternal, "contents", {{"len", Is::Length}}}});
    add(Lua52, Lua52, "mainposition",
      {{HashLong, "luaS_hash", {{"s", Is::String}, {"s->tsv.hash", Is::Hash}}}});
    add(Lua53, Lua55, file, "luaS_hashlongstr", {{HashLong, "luaS_hash", {ts, {"ts->hash", Is::Hash}}}});
    add(Lua51, Lua51, "lvm.c", names_.equalAlike, {{CompareShort, "default", pair}});
    add(Lua52, Lua55, "lvm.c", names_.equalAlike, {
      {CompareShort, "eqshrstr", pair},
      {CompareLong, "eqshrstr / return", pair}});
    add(Lua52, Lua52, "lvm.c", "luaV_execute",
      {{CompareShortAndLong, "OP_EQ / equalobj", {{"rb", Is::String}, {"rc", Is::OtherString}}}});
    add(Lua53, Lua54, "lvm.c", names_.equalAlike, {{CompareShortAndLong, "return", pair}});
    add(Lua55, Lua55, "lvm.c", names_.equalAlike, {{CompareShortAndLong, "luaS_eqstr", pair}});
  }

  void addDeclarations() {
    constexpr std::string_view file = "lobject.h";
    add(Lua51, Lua55, file, "TValue", {{TagAlone, "TValuefields"}});
    add(Lua51, Lua53, file, "Node", {{NodeValue, "i_val"}});
    add(Lua54, Lua55, file, "Node", {{NodeValue, "TValuefields"}});
    add(Lua51, Lua55, file, "Value", {{PointerMember, "p"}});
    add(Lua51, Lua53, file, "Value", {{BooleanMember, "b"}});
    add(Lua52, Lua55, file, "Value", {{FunctionMember, "f"}});
    add(Lua53, Lua55, file, "Value", {{IntegerMember, "i"}});
    add(Lua51, Lua55, file, "Value", {{FloatMember, version_ == Lua52 ? "numfield" : "n"}});
    for (const CName type : {"Table", "TString", "Udata"}) {
      add(Lua51, Lua55, file, type, {{ObjectHeader, "CommonHeader"}});
    }
    for (const CName type : {"LClosure", "CClosure"}) {
      add(Lua51, Lua55, file, type, {{ObjectHeader, "ClosureHeader"}});
    }
    add(Lua51, Lua55, "lstate.h", "lua_State", {{ObjectHeader, "CommonHeader"}});
  }
  // clang-format on

  LuaVersion version_;
  const CNames& names_ = releaseOf(version_).names;
};

}  // namespace

const std::vector<SourcePlace>& sourcePlacesOf(LuaVersion version) {
  static const auto lists = [] {
    std::array<std::vector<SourcePlace>, allVersions.size()> all;
    for (const LuaVersion each : allVersions) all.at(ordinal(each)) = PlaceList{each}.places;
    return all;
  }();
  return lists.at(ordinal(version));
}

}  // namespace moonscope
