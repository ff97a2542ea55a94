// Gives each array part that Lua asks for one slot more.
void stockResize(void* thread, void* table, unsigned slots,
                 unsigned keys) asm("__real_luaH_resize");
void roomyResize(void* thread, void* table, unsigned slots,
                 unsigned keys) asm("__wrap_luaH_resize");

void roomyResize(void* thread, void* table, unsigned slots, unsigned keys) {
  stockResize(thread, table, slots > 0 ? slots + 1 : 0, keys);
}
