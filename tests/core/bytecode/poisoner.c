/* Real Lua with a hook before every instruction.
     poisoner SCRIPT CODE         writes the words of each function that runs to CODE, a line each
     poisoner SCRIPT CODE CLAIMS  overwrites the temporaries that CLAIMS call dead
   For each word in CODE, CLAIMS have the live and the written registers, as 256 digits each. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lauxlib.h"
#include "lfunc.h"
#include "lstate.h"
#include "lualib.h"

#if LUA_VERSION_NUM == 501
#define NEXT_WORD(L) ((L)->savedpc)
#define BASE(L) ((L)->base)
#elif LUA_VERSION_NUM <= 503
#define NEXT_WORD(L) ((L)->ci->u.l.savedpc)
#define BASE(L) ((L)->ci->u.l.base)
#else
#define NEXT_WORD(L) ((L)->ci->u.l.savedpc)
#define BASE(L) (*(StkId*)&(L)->ci->func + 1)
#endif
#if LUA_VERSION_NUM == 501
#define PROTO(L) (ci_func((L)->ci)->l.p)
#else
#define PROTO(L) (clLvalue((TValue*)*(StkId*)&(L)->ci->func)->p)
#endif

typedef struct {
  char live[257], written[257];
} Claim;
static struct {
  int size;
  Instruction* code;
  Claim* claims;
} known[4096];
static int count;
static FILE *code, *claims;
static long poisoned, stale, unclaimed;

static Claim* claimsOf(const Proto* p) {
  int at;
  for (at = 0; at < count; at++) {
    if (known[at].size == p->sizecode && !memcmp(known[at].code, p->code, p->sizecode * 4))
      return known[at].claims;
  }
  known[count].size = p->sizecode;
  known[count].code = memcpy(malloc(p->sizecode * 4), p->code, p->sizecode * 4);
  known[count].claims = calloc(p->sizecode, sizeof(Claim));
  for (at = 0; at < p->sizecode; at++) {
    Claim* claim = &known[count].claims[at];
    if (!claims) fprintf(code, at + 1 < p->sizecode ? "%u " : "%u\n", p->code[at]);
    if (claims && fscanf(claims, "%256s %256s", claim->live, claim->written) != 2) exit(3);
  }
  return known[count++].claims;
}

static int isCaptured(lua_State* L, TValue* slot) {
#if LUA_VERSION_NUM <= 502
  GCObject* open;
  for (open = L->openupval; open; open = open->gch.next) {
    if (open->uv.v == slot) return 1;
  }
#else
  UpVal* open;
  for (open = L->openupval; open; open = open->u.open.next) {
    if (*(TValue**)&open->v == slot) return 1;
  }
#endif
  return 0;
}

static int isPoison(const TValue* slot) { return ttislightuserdata(slot) && pvalue(slot) == known; }

static int isSame(const TValue* one, const TValue* other) {
  return !memcmp(one, other, sizeof(Value) + 1); /* the payload, and the tag after it */
}

/* The registers as the last hook left them, to see which ones its instruction has changed. */
static struct {
  const CallInfo* frame;
  const Claim* claim;
  TValue registers[256];
} last;

static void hook(lua_State* L, lua_Debug* event) {
  const Proto* p;
  const Claim* claim;
  int pc, r, named = 0;
  if (event->event != LUA_HOOKCOUNT) {
    last.frame = NULL; /* a call uses the slots above its function as it likes */
    return;
  }
  p = PROTO(L);
  pc = NEXT_WORD(L) - p->code - 1;
  claim = claimsOf(p) + pc;
  if (!claims) return;
  while (luaF_getlocalname(p, named + 1, pc)) named++;
  for (r = 0; r < p->maxstacksize; r++) {
    TValue* slot = (TValue*)(BASE(L) + r);
    const int live = claim->live[255 - r] == '1';
    if (last.frame == L->ci && last.claim->written[255 - r] == '0' && (live || r < named) &&
        !isSame(slot, &last.registers[r]))
      unclaimed++;
    /* A hook cannot see where an open range ends. */
    if (live && claim->live[0] == '0' && isPoison(slot)) stale++;
    if (!live && r >= named && !isCaptured(L, slot)) {
      setpvalue(slot, known);
      poisoned++;
    }
    memcpy(&last.registers[r], slot, sizeof(TValue));
  }
  last.frame = L->ci;
  last.claim = claim;
}

int main(int arguments, char** argv) {
  lua_State* L = luaL_newstate();
  code = arguments > 3 ? NULL : fopen(argv[2], "w");
  claims = arguments > 3 ? fopen(argv[3], "r") : NULL;
  luaL_openlibs(L);
  lua_sethook(L, hook, LUA_MASKCOUNT | LUA_MASKCALL, 1);
  if (luaL_dofile(L, argv[1])) printf("failed: %s\n", lua_tostring(L, -1));
  if (claims) printf("stale %ld, unclaimed %ld, poisoned %d\n", stale, unclaimed, poisoned > 0);
  return 0;
}
