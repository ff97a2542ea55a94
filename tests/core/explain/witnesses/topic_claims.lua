-- What is said of the other topics. See observing.lua.
--- Cells values
local t = {} t[1] = 1 t.x = 1 local _ = t
-- witness
saysIf(SLOT == 16, "An array slot is a bare TValue of 16 bytes")
saysIf(SLOT == 9, "so a slot takes 9 bytes and no padding")
says("A node takes %d bytes", NODE)
says(V <= "5.2" and "took %d bytes up to 5.2" or V == "5.3" and "%d once its link became an offset in 5.3"
  or "%d with the 1-byte tags of 5.4", NODE)

--- Numbers values
local whole, part = 9007199254740993, 0.5 local _ = whole
-- witness
saysIf(whole % 2 == 1, "says integer, and the union holds all 64 bits of it")
saysIf(whole % 2 == 0, "has no integers")

--- Objects values
local t, f, long = {}, print, ("k"):rep(41) local _ = t
-- witness
saysAs(growth(function() _ = t end) == 0, "assignment copies only that pointer")
local half = long:sub(2)
saysIf(growth(function() return half .. "k" end) > 0, "points to a TString that is not interned")
-- Only an object has an environment.
saysIf(not debug.getfenv, "says light C function")

--- Interning strings
local half = "moon" local first, second = half .. "lit", half .. "lit" local _ = first == second, first == half
-- witness
saysAs(growth(function() return half .. "lit" end) == 0, "Lua uses that one and makes no new string")
saysAs(growth(function() return half .. "set" end) > 0, "had no string with this text, so Lua has made one")
if V >= "5.4" then saysAs(("%p"):format(first) == ("%p"):format(second), "Both sides have the same address") end

--- LongStrings strings
local half = ("k"):rep(20) local short, long = half .. half, half .. half .. "k"
-- witness
local copied = growth(function() return half .. half .. "k" end) > 0
assert(growth(function() return half .. half end) == 0)
saysIf(copied, "A long string of 41 bytes")
saysIf(copied, "At over 40 bytes it is not interned")
local large = ("k"):rep(1e5)
saysIf(copied and growth(function() return large .. "x" end) > 1e5, "s = s .. x copies all of s every time")

--- StringHash strings
local _ = ("k"):rep(5), ("k"):rep(35)
-- witness
local function differingAt(place)
  return function(i) return ("k"):rep(place - 1) .. string.char(64 + i) .. ("k"):rep(35 - place) end
end
saysIf(chains(differingAt(34)) and chains(differingAt(32)) and not chains(differingAt(33)),
  "only samples: here one byte in every 2")

--- ReservedWords strings
local _ = ("unto"):sub(1, 3) .. "il"
-- witness
local number = 0
for word in ("and break do else elseif end false for function goto if in local nil not or repeat return then true until"):gmatch("%a+") do
  number = number + (load("local " .. word) and 0 or 1)
end
-- 5.5 numbers global too, even where it may still be a name.
says("It is reserved word number %d.", number + (load("global x") and 1 or 0))

--- StringTable strings
collectgarbage("stop")
local function fill() local t = {} for i = 1, 300 do t[i] = "k" .. i end end
coroutine.wrap(fill)() collectgarbage() collectgarbage()
-- witness
collect()
local kept = {}
for i = 1, 5000 do kept[i] = false end
-- The buckets are pointers, so a growth costs 8 bytes for each that there was.
local doublings = {}
for i = 1, 5000 do
  local cost = growth(function() kept[i] = "m" .. i + 10000 end)
  if cost > 2000 then doublings[#doublings + 1] = math.floor(cost / 1024) end
end
saysAs(doublings[#doublings] == 2 * doublings[#doublings - 1], "the 256 buckets, one each on average, so there are now 512")
collect()
saysAs(growth(function() for i = 1, 5000 do kept[i] = false end collectgarbage() end) < -5000 * 20,
  "Being in the string table keeps no string alive")

--- ExternalString strings 5.2 5.5
local file = io.tmpfile() file:write("moon")
local function read() file:seek("set") return file:read(4096) end
local _ = read() == "moon"
-- witness
local apart = V >= "5.4" and ("%p"):format(read()) ~= ("%p"):format("moon")
saysIf(apart, "counts as long at any length and is not interned")
saysIf(apart and read() == "moon", "a long string can equal an interned one")

--- Prototypes closures
local function plain() return 1 end
local function global() return print end
-- witness
saysAs(select(2, LISTING:gsub("function <script.lua:1,", "")) == 1, "The function's code was compiled once")
saysAs(debug.getinfo(plain, "u").nups == 0, "It uses no outer variable, so it has no upvalues")
saysIf(debug.getupvalue(global, 1) == "_ENV", "Its only upvalue is _ENV")

--- Upvalues closures
local function counter()
  local n = 0
  local function add() n = n + 1 end
  local function get() return n end
  add()
  return add, get, n
end
local add, get, seenByDeclarer = counter()
add()
-- witness
saysAs(get() == 2, "It shares that upvalue with add")
saysAs(seenByDeclarer == 1, "the function that declared n sees it")
says("Lua has copied %d into the upvalue", seenByDeclarer)
says("n becomes %d. The upvalue is closed", (select(2, debug.getupvalue(get, 1))))
add()
saysAs(get() == 3, "where it lasts from call to call. It is one upvalue for add (function#3) and get")

--- CachedClosures closures
local function make() return function() end end
local first, second = make(), make()
-- witness
saysIf(first == second, "hands it out again and makes no new one")

--- ClosureInACapturedVariable closures
local later
local function earlier() return later end
later = function() end
-- witness
saysAs(earlier() == later, "A new closure: later (function#3)")

--- UpvalueOfASelfClosingCoroutine closures 5.5 5.5
local get, seen
coroutine.wrap(function()
  local x = 1
  get = function() return x end
  local c <close> = setmetatable({}, {__close = function() seen, x = x, 2 end})
  coroutine.close()
  x = 3
end)()
-- witness
says("Lua has copied %d into the upvalue", seen)
says("x becomes %d. The upvalue is closed", get())

--- UpvalueOnAnotherStack closures
local co = coroutine.create(function()
  local z = 1
  coroutine.yield(function() z = z + 1 end)
end)
local _, add = coroutine.resume(co)
add()
local seen = select(2, debug.getlocal(co, 1, 1))
-- witness
saysAs(seen == 2, "z becomes 2. The upvalue is open, so the value goes into the variable on the stack")

--- Frames stack
local function f(a, b) local sum, c, d = a + b return sum end
local x = f(2, 3)
f(x, math.max(4, 5))
-- witness
says("with the %d registers that the compiler found it needs. Its first registers are its parameters: a = 2 and b = 3",
  tonumber(LISTING:match("2 params, (%d+) slots")))
says("the call leaves %d", select(2, debug.getlocal(1, 2)))
says("the caller's R%d is this frame's R0", LISTING:match("CALL%s+(%d+) 3 2") + 1)
saysAs(LISTING:find("CALL%s+%d+ 0 1"), "The call leaves no results")
saysAs(debug.getinfo(math.max, "S").what == "C", "is written in C, but its frame is on the same stack")

--- MissingResult stack
local x = (function() end)() local _ = x
-- witness
says("the call leaves %s", tostring(x))

--- TailCalls stack
local function count(n) if n > 0 then return count(n - 1) end end count(1)
-- witness
saysAs(growth(count, 1e6) == 0, "tail calls can follow one another without end, and add no frame")

--- Varargs stack
local f = (loadstring or load)("return function(...t) t[1] = 2 return (...) end")
f = f and f() or function(...) return (...) end
local first = f(1)
-- witness
saysIf(first == 2, "from the function's vararg table, and so sees any change to that")
saysIf(first == 1, "They lie below the frame")

--- ArithmeticOnATable stack
local t = setmetatable({}, {__add = rawequal}) local _ = t + t
-- witness
saysIf(LISTING:find("ADD[^\n]*\n[^\n]*MMBIN"), "so Lua goes on to the next instruction, which looks for a metamethod")

--- Unwinding stack
local returned = false
pcall(function() error() returned = true end)
-- witness
saysAs(not returned, "An error has jumped straight to pcall. 2 frames were dropped without returning")

--- UnwindingAfterAHandler stack
local frames
xpcall(function() error() end, function() frames = debug.traceback("", 2) end)
-- witness
local _, lines = frames:match("^(.-)\n[^\n]*xpcall"):gsub("\n\t", "")
says("%d frames were dropped without returning", lines)

--- UnwindingADeepStack stack
local frames = 0
local function deep(n) if n == 0 then error() end deep(n - 1) end
local function count() while debug.getinfo(frames + 2, "f").func ~= xpcall do frames = frames + 1 end end
xpcall(function() deep(210) end, count)
-- witness
saysAs(frames > 200, "%d frames were dropped without returning", frames)

--- UnwindingHighOnADeepStack stack
local returned = false
local function fail() error() returned = true end
local function under(n) if n == 0 then xpcall(fail, type) else under(n - 1) end end
under(210)
-- witness
saysAs(not returned, "2 frames were dropped without returning")

--- MessageHandler stack
local _, message = (stockLoad or load)(function() local a a() end)
-- witness
-- The stock program's handler adds a traceback.
saysAs(message:find("stack traceback"), "An error that no pcall catches. An error has been raised: ")
saysAs(debug.getinfo(2, "S").what == "C", "Leaving message handler")

--- FunctionsThatTheLibraryMakes stack
local wrapped = coroutine.wrap(function() end) wrapped()
local letters = ("a"):gmatch(".") letters()
-- witness
saysAs(wrapped ~= coroutine.wrap, "pushes what it asked for: builtin#3")
saysAs(wrapped ~= coroutine.wrap, "Calling wrapped.")
saysAs(letters ~= string.gmatch, "Calling letters.")

--- NamesOfMetamethods stack
local ran = {}
local meta = {__call = function() ran.call = true end, __add = function() ran.add = debug.getinfo(1, "n").name end}
local o = setmetatable({}, meta)
o() local _ = o + 1
local function handle() ran.handler = true end
xpcall(function() local missing missing() end, handle)
xpcall(function() return ran + 1 end, handle)
-- witness
saysAs(ran.call, "Calling __call.")
saysIf(ran.add, "Calling __add.")
saysAs(ran.handler, "An error calls the handler handle.")

--- FailingCoroutine stack
local co = coroutine.create(function() error() end)
local succeeded = coroutine.resume(co)
local wrapped = pcall(coroutine.wrap(function() error() end))
local returned = pcall(coroutine.wrap(function() end))
-- witness
saysAs(not succeeded, "thread#1 is %s. An error has ended thread#1", coroutine.status(co))
saysAs(not wrapped, "An error has ended thread#2, because nothing in it caught that error. It can never be resumed again")
saysAs(not wrapped, "An error has jumped straight to pcall")
saysAs(returned, "thread#3 is dead. Its function has ended")

--- ErrorThroughCoroutines stack
local inner = coroutine.wrap(function() error("e", 0) end)
local middle = coroutine.wrap(function() inner() end)
local outer = coroutine.create(function() middle() end)
local _, message = coroutine.resume(outer)
-- witness
saysAs(message:find("e$") and raises("dead", middle), "An error has ended thread#2")
says("thread#3 is %s. An error has ended thread#3", coroutine.status(outer))

--- ErrorFromACoroutineToAClose stack 5.4 5.5
local caller
local _ = pcall(function()
  local c <close> = setmetatable({}, {__close = function() caller = debug.getinfo(2, "f").func end})
  coroutine.wrap(error)()
end)
-- witness
saysAs(caller == pcall, "An error has jumped straight to pcall. 2 frames were dropped")

--- ToBeClosed stack 5.4 5.5
local closed = 0
do local a <close>, b = setmetatable({}, {__close = function() closed = closed + 1 end}) local c <close> = false end
-- witness
saysAs(closed == 1, "Unless it is nil or false, its value's __close runs when the scope ends")

--- IndexedVarargs stack 5.5 5.5
local function first(...t) return t[1] end first(1)
-- witness
saysAs(growth(first, 1) == 0, "so no vararg table is made")

--- Coroutines stack
local co, inner
co = coroutine.create(function()
  coroutine.wrap(function() inner = coroutine.status(co) end)()
  coroutine.yield()
end)
coroutine.resume(co)
local between = coroutine.status(co)
coroutine.resume(co)
-- witness
says("thread#1 waits with all its frames, and has the status %s", inner)
says("thread#1 is %s, and its frames stay on its own stack", between)
saysAs(not coroutine.resume(co), "thread#1 is %s. Its function has ended, so thread#1 can never be resumed again", coroutine.status(co))

--- ClosingACoroutine stack 5.4 5.5
local resumed, closedOn
local co = coroutine.create(function()
  local c <close> = setmetatable({}, {__close = function() closedOn = coroutine.running() end})
  coroutine.yield() resumed = true
end)
coroutine.resume(co) coroutine.close(co)
-- witness
saysAs(not resumed and closedOn == co, "thread#1 is not resumed. Lua only runs its pending __close methods, on that coroutine's own stack")
saysAs(not debug.getinfo(co, 0) and not coroutine.resume(co), "emptied its stack, so thread#1 can never be resumed again")

--- SelfClosingCoroutine stack 5.5 5.5
local frames, returned
local co = coroutine.create(function()
  local c <close> = setmetatable({}, {__close = function() frames = frames - (debug.getinfo(2) and 1 or 0) end})
  pcall(function()
    frames = 1
    while debug.getinfo(frames) do frames = frames + 1 end
    coroutine.close()
  end)
  returned = true
end)
local succeeded = coroutine.resume(co)
-- witness
saysAs(succeeded and not returned and frames > 0, "coroutine.close drops all its frames")
says("thread#1 is %s. Its function has ended", coroutine.status(co))

--- Finalizers gc
collectgarbage() collectgarbage("stop")
local function make()
  local object = newproxy and newproxy(true) or setmetatable({}, {__gc = type})
  getmetatable(object).__gc = type
  return object
end
coroutine.wrap(function() make() make() end)() collectgarbage()
-- witness
local ran, seen = 0, setmetatable({}, {__mode = "k"})
local function note() ran = ran + 1 end
coroutine.wrap(function() seen[finalizable(note)], seen[finalizable(note)] = 1, 1 end)()
collectgarbage()
saysAs(next(seen) and ran == 2, "is handed the object. So it comes back, and only a later cycle can free it")
saysAs(next(seen), "but its finalizer will need it, so it is marked after all")
saysAs(ran == 2, "Kept only for a finalizer")
collectgarbage()
assert(not next(seen))

--- Pause gc
if _VERSION >= "Lua 5.4" then collectgarbage("incremental") end
collectgarbage() collectgarbage() collectgarbage("stop")
local ballast for _ = 1, 1500 do ballast = {ballast} end
collectgarbage() collectgarbage("stop")
if _VERSION == "Lua 5.4" then collectgarbage("incremental", 0, 0, 1) end
local steps = 0
repeat steps = steps + 1 until collectgarbage("step")
-- witness
saysAs(steps > 2, "follows references a few at a time")
local function survives(garbage)
  local seen = setmetatable({{}}, {__mode = "v"})
  for _ = 1, garbage do local _ = {} end
  return seen[1]
end
collect()
local whileStopped = survives(1e5)
collectgarbage("restart") collectgarbage()
saysAs(whileStopped and survives(10) and not survives(1e5), "rests until the script asks for more or, unless it is stopped, until the heap has grown enough")

--- Generations gc 5.4 5.5
local old = {}
collectgarbage() collectgarbage("stop")
local young, child = {}, {} young = nil
collectgarbage("step") collectgarbage("step")
collectgarbage("incremental")
collectgarbage("generational")
-- witness
local seen = setmetatable({old}, {__mode = "v"})
collect()
old = nil
coroutine.wrap(function() seen[2] = {} end)()
collectgarbage("step")
saysAs(seen[1], "Old (no minor collection frees them)")
saysAs(not seen[2], "marked between two steps of the script")
saysAs(seen[1] and not seen[2], "minor collections, which look only at young objects")
assert(collectgarbage("incremental") == "generational")
repeat until collectgarbage("step")
repeat until collectgarbage("step")
saysAs(not seen[1], "each cycle marks and sweeps every object")

--- MajorCollections gc 5.4 5.5
local kept = {} for i = 1, 1500 do kept[i] = {} end
-- witness
-- Only a collection of every object finds an old one unreachable.
local seen = setmetatable({}, {__mode = "v"})
coroutine.wrap(function() seen[1] = kept collectgarbage() kept = {} end)()
for i = 1, 1e5 do kept[i] = {} end
saysAs(not seen[1] and collectgarbage("incremental") == "generational",
  "The mode is still generational, but for now each collection goes through every object, old or young")

--- Aliases objects
local a = {n = 1}
local b = a
b.n = 2
local n = a.n
local function pass(t) return t end
local same = pass(a)
local text = "x"
b = nil
-- witness
saysAs(growth(function() b = a end) == 0, "Nothing is copied: there is one object, and the local a holds it too")
saysAs(n == 2, "The change is in a itself, so it shows through every reference")
saysAs(rawequal(same, a), "The parameter t refers to a itself: a call copies the reference")
saysAs(growth(function() n = 3 end) == 0, "n holds this value itself")
saysAs(not vanishes(function() return a end), "a lives on, because the local a holds it")

--- Cycles gc
local hen = {}
local egg = {from = hen}
hen.lays = egg
egg = nil
type(1)
hen = nil
collectgarbage()
-- witness
local function ring() local t = {} t.lays = {from = t} return t end
saysAs(ring().lays.from.lays, "This closes a cycle")
saysAs(vanishes(ring), "A reference from one white object to another counts for nothing")
local seen = setmetatable({}, {__mode = "v"})
collect() coroutine.wrap(function() seen[1] = ring() end)()
saysAs(seen[1], "No root keeps hen alive any more, but it stays in memory until the collector frees it")

--- RemovedFinalizer gc 5.2
local meta = {__gc = type}
local t = setmetatable({}, meta)
meta.__gc = nil
t = nil
collectgarbage()
-- witness
local ran, meta = false, {}
function meta.__gc() ran = true end
coroutine.wrap(function() setmetatable({}, meta) meta.__gc = nil end)()
collect()
saysAs(not ran, "so nothing is called")

--- OnlyWeakly objects
local t = {}
local seen = setmetatable({t}, {__mode = "v"})
t = nil
-- witness
local seen = setmetatable({}, {__mode = "v"})
collect() coroutine.wrap(function() seen[1] = {} end)()
saysAs(seen[1], "Until then a weak reference still leads to it")

--- ValueByKey gc 5.2
local key = {}
local chain = setmetatable({[key] = {}}, {__mode = "k"})
collectgarbage()
-- witness
local chain = setmetatable({}, {__mode = "k"})
saysAs(vanishes(function() local key = {} chain[key] = {key} return chain[key] end), "a value is reached only once its key is")

--- WeakAndStrongKeys gc
local weak, values, strong = setmetatable({}, {__mode = "k"}), setmetatable({}, {__mode = "v"}), {}
local key = {}
weak[key] = 1
strong[key] = 1
values[1] = key
collectgarbage()
-- witness
local function within(t, store) return function() local object = {} store(t, object) return object end end
local function asKey(t, object) t[object] = 1 end
saysAs(vanishes(within(weak, asKey)), "so being a key does not keep key alive")
saysAs(not vanishes(within(strong, asKey)), "A key is a reference too, so the table keeps key alive")
saysAs(vanishes(within(values, table.insert)), "this reference does not keep key alive")
saysAs(vanishes(within(values, table.insert)), "A weak reference is not followed")

--- SuspendedCoroutine objects
local co = coroutine.wrap(function(t) coroutine.yield() end)
co({})
-- witness
local function heldBy(keep)
  return function()
    local object, thread = {}, coroutine.wrap(function(t) coroutine.yield() end)
    thread(object) co = keep and thread
    return object
  end
end
saysAs(not vanishes(heldBy(true)) and vanishes(heldBy(false)), "keeps all that its variables hold, for as long as it is reachable itself")

--- Barriers gc 5.4 5.5
local old = {}
local set do local held set = function(v) held = v end end
collectgarbage()
old.child = {}
set({})
-- witness
local seen = setmetatable({old.child, select(2, debug.getupvalue(set, 1))}, {__mode = "v"})
collectgarbage("step")
saysAs(seen[1], "old is old and has been given a young object")
saysAs(seen[2], "is marked at once")

--- SeveralAssignmentsAtOnce objects
local a, seen = {}, setmetatable({}, {__mode = "v"})
local b = {other = a}
a.other = b
seen[1] = a
a, b = nil, nil
-- witness
collect()
saysAs(not seen[1], "The same step sets a = nil. That leaves a unreachable.")

--- FinalizedAndWeak gc
collectgarbage() collectgarbage("stop")
local keys, values = setmetatable({}, {__mode = "k"}), setmetatable({}, {__mode = "v"})
local object = newproxy and newproxy(true) or setmetatable({}, {__gc = type})
getmetatable(object).__gc = type
keys[object], values[1] = 1, object
object = nil
collectgarbage()
local stayed, cleared = next(keys) ~= nil, values[1] == nil
-- witness
saysAs(stayed and cleared, "As a weak value it is cleared all the same. As a weak key it stays")

--- OperandsOfAMetamethod stack 5.4 5.5
local seen = {}
local function noting(sign)
  return function(a, b) seen[#seen + 1] = (tonumber(a) or "u") .. sign .. (tonumber(b) or "u") end
end
local u = setmetatable({}, {__sub = noting(" - "), __shl = noting(" << "), __mul = noting(" * "),
                            __add = noting(" + ")})
local _ = u - 1, u << 2, 2.5 * u, 2 + u, u * u, 3 << u
-- witness
for i = 1, 6 do says("(%s)", seen[i]) end

--- ATableBeforeItsVariable stack
local n = 5
local function f(n) return n end
local result = f({})
-- witness
saysAs(type(result) == "table", "now holds table#")
saysAs(result ~= n, "its parameters: n = table#")

--- VarargTables stack
local function packs(...) return arg end
local named = (loadstring or load)("return function(...rest) return rest end")
local got = (named and named() or packs)(7, 8)
-- witness
saysIf(got and got[2] == 8, "The extra arguments have been put in a new table")

--- WhereLoopsBegin stack
for _ = 1, 2 do end
for _ in next, {} do end
-- witness
local code = io.open("listing"):read("*a")
local start, last = code:match("FORPREP[^;]*; [a-z ]*to (%d+)"), code:match("(%d+)%s+%[%d+%]%s+FORLOOP")
saysIf(start == last, "jumps to FORLOOP, which adds that back and makes the first test")
saysIf(code:find("TFORPREP"), "TFORPREP has set the loop up, and jumped to its end")

--- TailCallOfC stack
local function asks() return debug.getinfo(1, "f") end
local found = asks()
-- witness
saysAs(found.func == asks, "So that frame stays until the C function has returned")

--- GlobalDeclarations stack 5.5
local first = pcall(load("global declared = 1"))
local second = pcall(load("global declared = 2"))
-- witness
saysAs(first and not second, "so Lua checks that the global is still nil")

--- WhatTheApiFinds stack
local length = string.len(120)
local meta = getmetatable(print)
-- witness
saysAs(length == #tostring(120), 'so that slot now holds "%s"', tostring(120))
saysAs(meta == nil, "Lua finds no metatable for print at index 1")

--- Rotations stack 5.3 5.4 5.5
local status, value = pcall(math.abs, -7)
-- witness
saysAs(value == 7, "Lua moves %s from the top down to index 1", status)
