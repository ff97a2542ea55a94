// What each release's C source calls the code behind a step on a table. An empty name says nothing.
#pragma once

#include "core/explain/narration/outline.h"

namespace moonscope::cname {

// clang-format off
//                                  5.1                5.2              5.3                 5.4                   5.5
inline constexpr CName header      {"luaH_new",        "luaH_new",      "luaH_new",         "luaH_new",           "luaH_new"};
inline constexpr CName parts       {"luaH_new",        "luaH_resize",   "luaH_resize",      "luaH_resize",        "luaH_resize"};
inline constexpr CName items = always("OP_SETLIST");

// Finding a key, to read it and to store under it.
inline constexpr CName getAny      {"luaH_get",        "luaH_get",      "luaH_get",         "luaH_get",           "luaH_get"};
inline constexpr CName setAny      {"luaH_get",        "luaH_get",      "luaH_get",         "luaH_get",           "luaH_pset"};
inline constexpr CName getField    {"luaH_getstr",     "luaH_getstr",   "luaH_getshortstr", "luaH_getshortstr",   "luaH_Hgetshortstr"};
inline constexpr CName setField    {"luaH_getstr",     "luaH_getstr",   "luaH_getshortstr", "luaH_getshortstr",   "luaH_psetshortstr"};
inline constexpr CName findLong    {"luaH_getstr",     "luaH_get",      "getgeneric",       "getgeneric",         "getgeneric"};
inline constexpr CName findInteger {"luaH_getnum",     "luaH_getint",   "luaH_getint",      "luaH_getint",        "getintfromhash"};
inline constexpr CName findOther   {"luaH_get",        "luaH_get",      "getgeneric",       "getgeneric",         "getgeneric"};
inline constexpr CName slotInline  {"luaH_getnum",     "luaH_getint",   "luaH_getint",      "luaV_fastgeti",      "luaH_fastgeti"};
inline constexpr CName slotByCall  {"luaH_getnum",     "luaH_getint",   "luaH_getint",      "luaH_getint",        "luaH_getint"};
inline constexpr CName slotSomehow {"luaH_getnum",     "luaH_getint",   "luaH_getint",      "",                   ""};
inline constexpr CName index       {"luaV_gettable",   "luaV_gettable", "luaV_finishget",   "luaV_finishget",     "luaV_finishget"};
inline constexpr CName newIndex    {"luaV_settable",   "luaV_settable", "luaV_finishset",   "luaV_finishset",     "luaV_finishset"};

// Writing into a place that the key has. Up to 5.4 the caller writes, and in 5.5 the search does.
inline constexpr CName overwrite   {"luaV_settable",   "luaV_settable", "luaV_fastset",     "luaV_finishfastset", ""};
inline constexpr CName fill        {"luaV_settable",   "luaV_settable", "luaV_finishset",   "luaH_finishset",     ""};
inline constexpr CName writeItem   {"lua_rawseti",     "luaH_setint",   "",                 "",                   ""};
inline constexpr CName writeRaw    {"lua_rawset",      "lua_rawset",    "lua_rawset",       "luaH_finishset",     ""};
inline constexpr CName writeVararg {"adjust_varargs",  "",              "",                 "",                   "luaH_setint"};
inline constexpr CName writeSlot   {"",                "",              "",                 "",                   "luaH_fastseti"};
inline constexpr CName writeField  {"",                "",              "",                 "",                   "luaH_psetshortstr"};
inline constexpr CName writeNode   {"",                "",              "",                 "",                   "finishnodeset"};
inline constexpr CName reviveNode  {"",                "",              "",                 "",                   "luaH_finishset"};

inline constexpr CName rejectKey   {"luaH_set",        "luaH_newkey",   "luaH_newkey",      "luaH_newkey",        "luaH_finishset"};
inline constexpr CName newKey      {"newkey",          "luaH_newkey",   "luaH_newkey",      "luaH_newkey",        "luaH_newkey"};
inline constexpr CName ignoreField {"",                "",              "",                 "luaH_newkey",        ""};
inline constexpr CName insert      {"newkey",          "luaH_newkey",   "luaH_newkey",      "luaH_newkey",        "insertkey"};
inline constexpr CName rehash = always("rehash");
inline constexpr CName testSizes = always("computesizes");
inline constexpr CName resize      {"resize",          "luaH_resize",   "luaH_resize",      "luaH_resize",        "luaH_resize"};
inline constexpr CName moveSlot    {"resize",          "luaH_resize",   "luaH_resize",      "luaH_resize",        "reinsertOldSlice"};
inline constexpr CName moveNode    {"resize",          "luaH_resize",   "luaH_resize",      "reinsert",           "reinserthash"};

inline constexpr CName length = always("luaH_getn");
inline constexpr CName bisectArray {"luaH_getn",       "luaH_getn",     "luaH_getn",        "binsearch",          "binsearch"};
inline constexpr CName searchHash  {"unbound_search",  "unbound_search", "unbound_search",  "hash_search",        "hash_search"};
inline constexpr CName lenMethod   {"",                "luaV_objlen",   "luaV_objlen",      "luaV_objlen",        "luaV_objlen"};
inline constexpr CName findPrevious = always("findindex");
inline constexpr CName next = always("luaH_next");
inline constexpr CName setMetatable = always("lua_setmetatable");

inline constexpr CName clearValue  {"cleartable",      "clearvalues",   "clearvalues",      "clearbyvalues",      "clearbyvalues"};
inline constexpr CName clearKey    {"cleartable",      "clearkeys",     "clearkeys",        "clearbykeys",        "clearbykeys"};
inline constexpr CName clearEither {"cleartable",      "atomic",        "atomic",           "atomic",             "atomic"};
inline constexpr CName killKey     {"removeentry",     "removeentry",   "removeentry",      "clearkey",           "clearkey"};
inline constexpr CName freeTable = always("luaH_free");
inline constexpr CName finalize = always("GCTM");
// clang-format on

}  // namespace moonscope::cname
