// A script that holds all of a version's opcodes.
#pragma once

#include "tests/support/support.h"

namespace moonscope::test {

inline std::string everyOpcode(LuaVersion version) {
  std::string script = readFile(sourceFolder() / "tests/core/bytecode/corners.lua") + "a = 5 u = {";
  for (int item = 0; item < 1100; ++item) script += "a,";
  script += "} print(#u)\n";
  if (version >= LuaVersion::Lua52)
    script += "do local n = 0 ::again:: n = n + 1 if n < 3 then goto again end print(n) end\n";
  if (version >= LuaVersion::Lua53) {
    script +=
        "b = 3 print(a // b, a // 2, a & b, a | b, a ~ b, a & 1, a | 1, a ~ 1, ~a)\n"
        "print(a << b, a >> b, a >> 1, a << 1, 1 << a)\n";
  }
  if (version >= LuaVersion::Lua54) {
    script +=
        "meta.__close = function(closed) print(closed == object) end\n"
        "do local one <close> = object local two <close> = object end\n"
        "for n in upTo, 2, 0, object do print(n) if n == 2 then break end end\n";
  }
  if (version >= LuaVersion::Lua55) {
    script +=
        "print((function(...v) return v[b] end)(4, 5, 6))\n"
        "print((function(...v) v[1] = 1 return ... end)(4, 5))\n"
        "do global fresh = 1 end\n";
  }
  return script;
}

}  // namespace moonscope::test
