/* A probe sends one line: "@file:line", then "|name=reading" for each variable. A reading is a
   letter for its type and then its content. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "lobject.h"
#include "lstate.h"

void probe_send(const char *bytes, size_t count);

static char line[4096];
static int length;
static const Table *owner;

static void say(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  length += vsnprintf(line + length, sizeof line - length, format, arguments);
  va_end(arguments);
}

/* From the Tag of core/record/process/heap.h. */
static unsigned numberOf(const void *object) { return ((const unsigned *)object)[-2] >> 3; }

void probe_begin(const char *place) { length = 0, say("@%s", place); }
void probe_name(const char *name) { say("|%s=", name); }
void probe_end(void) { say("\n"), probe_send(line, length); }
void probe_owner(const void *table) { owner = table; }
void probe_owner_value(const void *value) { owner = hvalue((const TValue *)value); }
void probe_number(long long number) { say("w%lld", number); }
void probe_table(const void *table) { table ? say("t%u", numberOf(table)) : say("wNULL"); }
void probe_old_node(const void *node, const void *first) {
  say("wold node %d", (int)((const Node *)node - (const Node *)first));
}

void probe_counts(const void *given, int most) {
  const unsigned *counts = given;
  while (most > 0 && counts[most - 1] == 0) most--;
  say("w{");
  for (int bin = 0; bin < most; bin++) say("%u, ", counts[bin]);
  say("0, …}");
}

/* By its length and FNV-1a hash. */
void probe_string(const void *given) {
  TString *string = (TString *)given;
#if LUA_VERSION_NUM >= 503
  const size_t size = tsslen(string);
#else
  const size_t size = string->tsv.len;
#endif
  unsigned long hash = 0xCBF29CE484222325;
  for (size_t at = 0; at < size; at++) hash = (hash ^ (unsigned char)getstr(string)[at]) * 0x100000001B3;
  say("s%zu.%lu", size, hash);
}

void probe_value(const void *given) {
  const TValue *value = given;
  if (ttisnil(value)) return say("wnil");
  if (ttisboolean(value)) return say(l_isfalse(value) ? "wfalse" : "wtrue");
#if LUA_VERSION_NUM >= 503
  if (ttisinteger(value)) return probe_number(ivalue(value));
#endif
  if (ttisnumber(value)) return say("f%a", nvalue(value));
  if (ttisstring(value)) return probe_string(gcvalue(value));
  if (ttistable(value)) return probe_table(hvalue(value));
  say("o");
}

/* To a node, or to the value in a slot or a node. */
void probe_pointer(const void *pointer) {
  extern char end;
  if (pointer == NULL) return say("wNULL");
  if ((const char *)pointer < &end) return say("wdummynode");
  const size_t node = (const Node *)pointer - owner->node;
  if (pointer >= (void *)owner->node && node < sizenode(owner)) return say("wnode %zu", node);
  say("wslot %td", (const TValue *)pointer - (const TValue *)owner->array + 1);
}
