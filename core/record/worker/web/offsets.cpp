// Where Lua is built from source, its private headers check the release's record as this compiles.
#include "core/record/worker/raw/layout.h"

extern "C" {
#include <lfunc.h>
#include <lstate.h>
#include <lstring.h>
}

namespace moonscope::worker::at {

// clang-format off
#define AT(ours, Type, member) static_assert((ours) == offsetof(Type, member))
#define NAMED(layout, Type, member) AT(in.layout[#member].offset, Type, member)

static_assert(valueBytes == sizeof(TValue) && nodeBytes == sizeof(Node));
static_assert(in.table.size == sizeof(Table));
NAMED(table, Table, next);  NAMED(table, Table, tt);  NAMED(table, Table, marked);
NAMED(table, Table, flags);  NAMED(table, Table, lsizenode);  NAMED(table, Table, array);
NAMED(table, Table, node);  NAMED(table, Table, metatable);  NAMED(table, Table, gclist);
NAMED(luaClosure, LClosure, nupvalues);  NAMED(luaClosure, LClosure, gclist);
NAMED(luaClosure, LClosure, p);  AT(closureUpvalues, LClosure, upvals);
NAMED(cClosure, CClosure, nupvalues);  NAMED(cClosure, CClosure, f);
NAMED(thread, lua_State, status);  NAMED(thread, lua_State, top);
NAMED(thread, lua_State, l_G);  NAMED(thread, lua_State, ci);
AT(thread.stack, lua_State, stack);  AT(thread.stackEnd, lua_State, stack_last);
AT(thread.allowsHook, lua_State, allowhook);  AT(frame.function, CallInfo, func);
AT(global.white, global_State, currentwhite);  AT(global.white + 1, global_State, gcstate);
AT(global.strings, global_State, strt);  AT(global.metatables, global_State, mt);
AT(global.eventNames, global_State, tmname);
AT(global.registry, global_State, l_registry);  AT(in.cClosure.size, CClosure, upvalue);
static_assert(upvalue.bytes == sizeof(UpVal));
AT(upvalue.cell, UpVal, v);  AT(upvalue.ownValue, UpVal, u.value);
static_assert(upvalue.nameBytes == sizeof(*Proto{}.upvalues));
AT(proto.constants, Proto, k);  AT(proto.code, Proto, code);  AT(proto.codeCount, Proto, sizecode);
AT(proto.children, Proto, p);  AT(proto.childCount, Proto, sizep);  AT(proto.lines, Proto, lineinfo);
AT(proto.firstLine, Proto, linedefined);  AT(proto.source, Proto, source);
AT(proto.locals, Proto, locvars);  AT(proto.localCount, Proto, sizelocvars);
AT(proto.upvalues, Proto, upvalues);  AT(proto.upvalueCount, Proto, sizeupvalues);
AT(proto.constantCount, Proto, sizek);  AT(thread.openUpvalues, lua_State, openupval);
AT(proto.parameters, Proto, numparams);  AT(proto.registers, Proto, maxstacksize);

#if LUA_VERSION_NUM == 501
AT(valueTag, TValue, tt);  AT(nodeKeyTag, Node, i_key.nk.tt);  AT(stringExtra, TString, tsv.reserved);
AT(closureIsC, LClosure, isC);  AT(closureGlobals, LClosure, env);
AT(thread.pc, lua_State, savedpc);  AT(thread.firstFrame, lua_State, base_ci);
static_assert(frame.bytes == sizeof(CallInfo));
AT(frame.base, CallInfo, base);  AT(frame.pc, CallInfo, savedpc);
AT(global.mainThread, global_State, mainthread);
AT(global.threshold, global_State, GCthreshold);  AT(global.debt, global_State, totalbytes);
AT(thread.globals, lua_State, l_gt);
AT(global.objects, global_State, rootgc);  AT(global.toFinalize, global_State, tmudata);
#else
AT(valueTag, TValue, tt_);  AT(thread.lastTraced, lua_State, oldpc);
AT(frame.previous, CallInfo, previous);  AT(frame.pc, CallInfo, u.l.savedpc);
AT(global.seed, global_State, seed);  AT(global.white + 2, global_State, gckind);
AT(global.objects, global_State, allgc);  AT(global.finalizable, global_State, finobj);
AT(global.toFinalize, global_State, tobefnz);  AT(global.debt, global_State, GCdebt);
#endif

#if LUA_VERSION_NUM == 503
AT(upvalue.touched, UpVal, u.open.touched);
#endif
#if LUA_VERSION_NUM <= 502
AT(upvalue.nextOpen, UpVal, next);
AT(stringHash, TString, tsv.hash);  AT(stringLength, TString, tsv.len);
static_assert(stringBytes == sizeof(TString));
AT(userdataMetatable, Udata, uv.metatable);  AT(in.userdata["len"].offset, Udata, uv.len);
AT(linked.offsets.userValues, Udata, uv.env);
#else
AT(upvalue.nextOpen, UpVal, u.open.next);
AT(stringHash, TString, hash);  AT(stringLength, TString, u.lnglen);  AT(stringNext, TString, u.hnext);
AT(stringExtra, TString, extra);  AT(stringShortLength, TString, shrlen);
AT(userdataMetatable, Udata, metatable);  NAMED(userdata, Udata, len);
static_assert(thread.extraSpace == LUA_EXTRASPACE);
#endif

#if LUA_VERSION_NUM == 502 || LUA_VERSION_NUM == 503
AT(nodeKeyTag, Node, i_key.nk.tt_);  AT(frame.base, CallInfo, u.l.base);
AT(frame.savedFunction, CallInfo, extra);  AT(global.stopped, global_State, gcrunning);
AT(global.threshold, global_State, totalbytes);
#endif

#if LUA_VERSION_NUM == 503
AT(linked.offsets.userValues, Udata, user_);
#endif

#if LUA_VERSION_NUM <= 503
AT(tableArraySize, Table, sizearray);  AT(nodeKey, Node, i_key);  AT(nodeNext, Node, i_key.nk.next);
#else
AT(nodeKey, Node, u.key_val);  AT(nodeKeyTag, Node, u.key_tt);  AT(nodeNext, Node, u.next);
AT(frame.varargCount, CallInfo, u.l.nextraargs);
AT(stringBytes, TString, contents);  AT(proto.wholeLines, Proto, abslineinfo);
AT(linked.offsets.userValues, Udata, uv);  AT(global.stopped, global_State, gcstp);
#endif

#if LUA_VERSION_NUM == 504
AT(tableArraySize, Table, alimit);  AT(global.lastAtomic, global_State, lastatomic);
AT(global.threshold, global_State, totalbytes);
#endif

#if LUA_VERSION_NUM <= 504
AT(tableLastFree, Table, lastfree);  AT(proto.varargFlags, Proto, is_vararg);
#else
AT(tableArraySize, Table, asize);  AT(proto.varargFlags, Proto, flag);
AT(global.threshold, global_State, GCtotalbytes);
#endif
// clang-format on

}  // namespace moonscope::worker::at
