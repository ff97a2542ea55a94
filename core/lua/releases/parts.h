// What the records are written with, and the parts that several of them name.
#pragma once

#include "core/lua/release.h"

namespace moonscope::releases {

using enum FieldKind;
using enum GcPhase;
using enum OperandName;
inline constexpr std::size_t none = Offsets::none;

constexpr StructField pointer(std::string_view name) { return {name, 8, Pointer}; }
constexpr StructField byte(std::string_view name) { return {name, 1, Unsigned}; }
// A struct that starts with the collector's common header.
constexpr StructLayout object(std::string_view name, std::initializer_list<StructField> rest) {
  return {name, {pointer("next"), {"tt", 1, ObjectTag}, {"marked", 1, Marks}}, rest};
}

inline constexpr StructLayout arrayValue{"Value", {{"value", 8, Payload}}};
inline constexpr StructLayout arrayTag{"lu_byte", {{"tag", 1, Tag}}};

// clang-format off
inline constexpr Encoding sixBitOpcodes{
  .opcode = {0, 6}, .a = {6, 8}, .b = {23, 9}, .vb = {0, 0}, .bx = {14, 18}, .c = {14, 9},
  .vc = {0, 0}, .ax = {6, 26}, .k = {0, 0}};
inline constexpr Encoding sevenBitOpcodes{
  .opcode = {0, 7}, .a = {7, 8}, .b = {16, 8}, .vb = {16, 6}, .bx = {15, 17}, .c = {24, 8},
  .vc = {22, 10}, .ax = {7, 25}, .k = {15, 1}};
// clang-format on

}  // namespace moonscope::releases
