// The release that this worker is linked with, and where it keeps things. The distributions ship no
// private headers, so these are byte offsets; self_test.cpp refuses a build that they do not fit.
#pragma once

#include <cstddef>
#include <lua.hpp>

#include "core/lua/releases/all.h"

namespace moonscope::worker {

inline constexpr const Release& linked = releases::named(std::string_view{LUA_VERSION}.substr(4));

namespace at {

inline constexpr std::size_t none = Offsets::none;
inline constexpr const auto& thread = linked.offsets.thread;
inline constexpr const auto& frame = linked.offsets.frame;
inline constexpr const auto& global = linked.offsets.global;
inline constexpr const auto& upvalue = linked.offsets.upvalue;
inline constexpr const auto& proto = linked.offsets.proto;

consteval std::size_t ifAny(const StructLayout& layout, std::string_view field) {
  return layout.has(field) ? layout[field].offset : none;
}

// clang-format off
inline constexpr const Structs& in = linked.structs;
inline constexpr std::size_t
    valueBytes          = in.value.size,
    valueTag            = in.value.first(FieldKind::Tag).offset,
    objectTag           = in.table["tt"].offset,
    objectMarks         = in.table["marked"].offset,
    threadTop           = in.thread["top"].offset,
    threadGlobal        = in.thread["l_G"].offset,
    threadFrame         = in.thread["ci"].offset,
    closureIsC          = ifAny(in.luaClosure, "isC"),
    closureGlobals      = ifAny(in.luaClosure, "env"),
    closureCode         = in.luaClosure["p"].offset,
    closureUpvalues     = in.luaClosure.size,
    closureUpvalueCount = in.luaClosure["nupvalues"].offset,
    tableFlags          = in.table["flags"].offset,
    tableLog2Nodes      = in.table["lsizenode"].offset,
    tableArraySize      = in.table.first(FieldKind::Length).offset,
    tableArray          = in.table["array"].offset,
    tableNodes          = in.table["node"].offset,
    tableLastFree       = ifAny(in.table, "lastfree"),
    tableMetatable      = in.table["metatable"].offset,
    nodeBytes           = in.node.size,
    nodeKey             = in.node.last(FieldKind::Payload).offset,
    nodeKeyTag          = in.node.last(FieldKind::Tag).offset,
    nodeNext            = in.node["next"].offset,
    stringShortLength   = ifAny(in.shortString, "shrlen"),
    stringExtra         = in.shortString.first(FieldKind::Extra).offset,
    stringNext          = in.shortString.last(FieldKind::Pointer).offset,
    stringHash          = in.shortString["hash"].offset,
    stringLength        = in.longString.first(FieldKind::Length).offset,
    stringBytes         = in.shortString.first(FieldKind::Text).offset,
    userdataMetatable   = in.userdata["metatable"].offset;
// clang-format on

}  // namespace at

// What follows from the fields that the release has.
inline constexpr bool framesInArray = at::frame.bytes != at::none;
inline constexpr bool listsFinalizable = at::global.finalizable != at::none;
inline constexpr bool linksByOffset = linked.structs.node["next"].kind == FieldKind::Signed;

}  // namespace moonscope::worker
