// Lua includes this as LUA_USER_H, so that it allocates what it does on the desktop.
#pragma once

// Up to 5.2 strings are built in pieces of the C library's BUFSIZ, which here is smaller.
#if LUA_VERSION_NUM <= 502
#undef LUAL_BUFFERSIZE
#define LUAL_BUFFERSIZE 8192
#endif

// From 5.5 a userdata is aligned for a long double: on the desktop to 16 bytes, and here to 8.
#if LUA_VERSION_NUM >= 505
#undef LUAI_MAXALIGN
#define LUAI_MAXALIGN long double widest __attribute__((aligned(16)))
#endif
