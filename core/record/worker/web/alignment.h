// Lua includes this as LUA_USER_H. From 5.5 a userdata is aligned for a long double, which on the
// desktop means to 16 bytes and here to 8; that would change its size.
#pragma once

#if LUA_VERSION_NUM >= 505
#undef LUAI_MAXALIGN
#define LUAI_MAXALIGN long double widest __attribute__((aligned(16)))
#endif
