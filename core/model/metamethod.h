// The fields of a metatable that the interpreter itself looks for.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace moonscope {

// clang-format off
enum class Metamethod : std::uint8_t {
  Index, NewIndex, Length, Call, Close, Negate, BitNot,  // up to here, one object is asked
  Add, Subtract, Multiply, Divide, FloorDivide, Modulo, Power, BitAnd, BitOr, BitXor, ShiftLeft,
  ShiftRight, Concat, Equal, Less, LessEqual,
};
constexpr auto namesOf(Metamethod /*tag*/) {
  return std::to_array<std::string_view>({
    "__index", "__newindex", "__len", "__call", "__close", "__unm", "__bnot",
    "__add", "__sub", "__mul", "__div", "__idiv", "__mod", "__pow", "__band", "__bor", "__bxor",
    "__shl", "__shr", "__concat", "__eq", "__lt", "__le"});
}
// clang-format on

constexpr bool isBinary(Metamethod metamethod) { return metamethod >= Metamethod::Add; }
constexpr bool isIndexing(Metamethod metamethod) { return metamethod <= Metamethod::NewIndex; }

}  // namespace moonscope
