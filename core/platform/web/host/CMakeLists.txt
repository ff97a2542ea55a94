# The worker's side. The linker sends these names of the C library to their __wrap_ namesakes.
moonscope_library(host moonscope::base)
set(wrapped __wasi_fd_read __wasi_fd_write exit getenv clock time rand random srand srandom
  fopen freopen dlopen dlerror)
list(TRANSFORM wrapped PREPEND -Wl,--wrap=)
# The arena is the memory below the program's own.
math(EXPR arena_bytes "512 << 20")
math(EXPR first_bytes "${arena_bytes} + (16 << 20)")
target_compile_definitions(moonscope_host PRIVATE ARENA_BYTES=${arena_bytes})
target_link_options(moonscope_host INTERFACE ${wrapped} -sENVIRONMENT=worker -sFILESYSTEM=0
  -sGLOBAL_BASE=${arena_bytes} -sINITIAL_MEMORY=${first_bytes} -sSTACK_SIZE=8MB)
