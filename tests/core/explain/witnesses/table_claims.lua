-- What is said of tables. See observing.lua.
--- EmptyTable tables
local function make() return {} end make()
-- witness
says("a bare header of %d bytes", growth(make))

--- Constructor tables
local function make() return {1, 2, 3, x = 1, y = 2, z = 3} end make()
-- witness
says("with 3 slots and 4 nodes: %d bytes in all", growth(make))

--- RoundedConstructor tables
local function make() return {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17} end make()
-- witness
says("starts with %d slots", slotsIn(growth(make)))
saysIf(slotsIn(growth(make)) == 18, "17 items get 18 slots")

--- KeyedFields tables
local function make() return {[1] = 1, [2] = 2} end make()
-- witness
saysAs(growth(make) == HEADER + 2 * NODE, "Every field with a key reserves a node, even [1] = x")

--- NilItem tables
local function make() return {1, nil, nil} end make()
-- witness
saysAs(slotsIn(growth(make)) == 3, "Item 3 is nil, but a constructor still gives it a slot")

--- OpenConstructor tables
local function make() return {1, ("abcd"):byte(1, -1)} end make()
-- witness
says("grows the array from 1 to exactly %d slots", slotsIn(growth(make)))

--- Pack tables 5.2 5.5
table.pack(1, 2)
-- witness
says("from the start: %d bytes in all", growth(table.pack, 1, 2))

--- VarargTable tables
local pack = (loadstring or load)("return function(...t) return t end")
pack = pack and pack() or function(...) return arg end
local t = pack("a", "b")
-- witness
saysIf(t.n == 2, "stores the number of extra arguments in")
saysIf(t[2] == "b", "copies an extra argument into")
if t.n then says("their count n, with 2 slots and 1 node: %d bytes", growth(pack, "a", "b")) end

--- FloatKey tables
local t = {} t[2.0] = 1
-- witness
saysIf(math.type and math.type((next(t))) == "integer", "so Lua uses the integer 2 as the key")

--- InexactFloatKey tables
local t = {[0.1 * 3] = 1}
-- witness
saysAs(t[0.3] == nil, "0.1 * 3 is not 0.3")

--- RoundedKey tables
local t = {[9007199254740992] = 1} t[9007199254740993] = 2
-- witness
saysIf(t[9007199254740992] == 2, "neighbouring integers can round to the same key")

--- RejectedKeys tables
local t = {} pcall(rawset, t, nil, 1) pcall(rawset, t, 0 / 0, 1)
-- witness
saysAs(raises("nil", rawset, t, nil, 1) and not next(t), "cannot be one. Lua raises an error and stores nothing")
saysAs(raises("NaN", rawset, t, 0 / 0, 1) and not next(t), "found again. Lua raises an error and stores nothing")

--- OddDivisor tables
local t = {[8] = 1, [16] = 1, [24] = 1, [32] = 1, [40] = 1}
-- witness
local order = {}
for key in pairs(t) do order[#order + 1] = key end
-- If all want node 0, the first has it, and the others take nodes from the top down.
saysIf(table.concat(order, " ") ~= "8 40 32 24 16", "Dividing by 8 would send all multiples of 8 to node 0")

--- FloatHash tables
local t = {a = nil, b = nil, c = nil, d = nil, e = nil} t[0.75] = 1 t[-2.5] = 1
-- witness
-- The recipes, as the sentences give them. The numbers that they lead to are checked in memory.
local function halves(exponent, fraction, sign) return sign * 2 ^ 31 + (1023 + exponent + fraction) * 2 ^ 20 end
if V == "5.1" then
  says("adding its two 32-bit halves: %d %% 7", halves(-1, 0.5, 0))
  says("adding its two 32-bit halves: %d %% 7", halves(1, 0.25, 1))
elseif V == "5.2" then
  says("halves and drops the sign: %d %% 7", halves(0, 0.75, 0))
  says("halves and drops the sign: %d %% 7", 2 ^ 32 - halves(0, 0.5, 1))
else
  says("negative or too large: %d %% 7", 0.75 * 2 ^ 31 + 0)
  says("negative or too large: %d %% 7", -(-0.625 * 2 ^ 31 + 2) - 1)
end

--- IntegerHash tables 5.3 5.5
local t = {[21] = 1, [22] = 1, [24] = 1, [25] = 1, [26] = 1}
-- witness
saysIf(keysOf(t) == "24 25 26 21 22", "its main position is 21 %% 8 = 5")
saysIf(keysOf(t) == "21 22 24 25 26", "divides by one less: 21 %% 7 = 0")

--- NilStore tables
local t = {} t.x = nil
-- witness
local takesNode = growth(function(u) u.x = nil end, {}) > 0
saysIf(takesNode, "still gives the key a node")
saysIf(not takesNode, "There is nothing to delete, so nothing changes")

--- NodeBeforeNewIndex tables
local meta = {__newindex = function() end}
setmetatable({}, meta).x = 1
-- witness
saysIf(growth(function(u) u.x = 1 end, setmetatable({}, meta)) > 0, "before it looks for __newindex")

--- NextIndexTakesAFreeNode tables
local function make() return {1, [100] = 1, [101] = 1, [102] = 1} end
make()[2] = 1
-- witness
saysAs(growth(function(u) u[2] = 1 end, make()) == 0, "Even the next index of a list takes a node")

--- Deleting tables
local function make() return {1, x = 1} end
local function empty(u) u[1] = nil u.x = nil end
empty(make())
-- witness
saysAs(growth(empty, make()) == 0, "Deleting does not make the table smaller")
says("is empty now, yet it keeps all %d bytes", growth(function() empty(make()) end))

--- Growing tables
local function fill(n) local t = {} for i = 1, n do t[i] = i end end
fill(5)
-- witness
says("now has %d slots and 0 nodes: %d bytes, where it had %d", slotsIn(growth(fill, 5)), growth(fill, 5), growth(fill, 4))
saysAs(slotsIn(growth(fill, 5)) == 8, "8 is the largest power of two that")

--- HalfOrAThird tables
local function make() local t = {1, 2} t[8] = 1 return t end make()
-- witness
saysIf(slotsIn(growth(make)) == 8, "gains keys and is at least a third full: 3 of 8")
saysIf(growth(make) == HEADER + 2 * SLOT + NODE, "of 8 would need 5 keys, and only 3 of those counted could be in an array")

--- NoArray tables
local function make() local t = {} t[4] = 1 return t end make()
-- witness
saysAs(growth(make) == HEADER + NODE, ", so there is no array")

--- StringKeyRehash tables
local function drained() local t = {1, 2, 3, 4} for i = 1, 4 do t[i] = nil end return t end
drained().x = 1
-- witness
local shrinks = growth(function(u) u.x = 1 end, drained()) < 0
saysIf(shrinks, "It is adding a key, not deleting one, that makes a table shrink")
saysIf(not shrinks, "leaves the array alone and counts only the rest")

--- SpareNodes tables
local function churn()
  local t = {[-1] = 1, [-2] = 1, [-3] = 1, [-4] = 1} t[-4] = nil
  for key = -5, -20, -1 do t[key] = 1 t[key] = nil end
end
churn()
-- witness
saysIf(nodesIn(growth(churn)) == 8, "adds a quarter (1) and rounds up to 8 nodes")
saysIf(nodesIn(growth(churn)) == 4, "Lua allocates 4 nodes again")

--- SpareNodesWithoutAHashPart tables
local function make()
  local t = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16}
  for i = 1, 13 do t[i] = nil end
  t[1000] = 1
end
make()
-- witness
saysIf(nodesIn(growth(make)) == 8, "A missing hash part counts as a node with no value")
says("now has 0 slots and %d nodes", nodesIn(growth(make)))

--- OverflowingLength tables 5.1 5.3
local fields = {}
for bit = 0, 62 do fields[bit + 1] = "[2^" .. bit .. "] = 1" end
local t = (loadstring or load)("return {" .. table.concat(fields, ",") .. "}")()
local length = #t
-- witness
saysAs(length == 2, "doubling would have overflowed, so Lua counted up from 1 to the first hole")

--- Borders tables
local t = {1, nil, 3, nil, 5, nil, nil, 8}
local length = #t
-- witness
local borders = {}
for i = 1, 8 do if t[i] and not t[i + 1] then borders[#borders + 1] = i end end
says("#t is %d", length)
says("its borders are %s and %d,", table.concat(borders, ", ", 1, #borders - 1), borders[#borders])

--- OnlyBorder tables
local t = {1, 2, 3, nil, nil} local _ = #t
-- witness
saysAs(#t == 3, "so 3 is a border. It is the only one, so every version's search ends there")

--- ReadingMovesTheLimit tables
local t = {1, 2, 3, 4, 5, nil, nil, nil}
local _ = #t
_ = t[8]
-- witness
local changes = false
for holes = 0, 255 do
  local lengths = {}
  for read = 0, 8 do
    local u = {1, 2, 3, 4, 5, 6, 7, 8}
    for i = 1, 8 do if holes % 2 ^ i >= 2 ^ (i - 1) then u[i] = nil end end
    local _ = #u + (u[read] or 0)
    lengths[read] = #u
    changes = changes or lengths[read] ~= lengths[0]
  end
end
saysIf(changes, "even a read can change what # gives next")

--- ClearingDuringTraversal tables
local t, visits = {[10] = 1, [20] = 1, [30] = 1}, 0
for key in pairs(t) do t[key], visits = nil, visits + 1 end
next(t)
-- witness
saysAs(visits == 3, "it is safe to clear existing entries during a traversal")
saysAs(next(t) == nil, "t has no entry with a value, so next returns nil")

--- DeadKeyDuringTraversal tables 5.4 5.5
local t = {[{}] = 1}
local key = next(t) t[key] = nil collectgarbage() next(t, key)
-- witness
saysAs(pcall(next, t, key), "is dead, but it has the same address as")
-- With two nodes, both keys have one main position. A rehash would drop the array.
local function rehashesAfter(pause)
  local u = {nil, nil, [1000] = 1, [key] = 1}
  u[key] = nil pause()
  return growth(function() u[key] = 1 end) < 0
end
saysAs(rehashesAfter(collect) and not rehashesAfter(os.time), "Lookups no longer match it")

--- DeadLongString tables
local t = {[("k"):rep(41)] = 1}
local key = ("k"):rep(41) t[key] = nil collectgarbage()
local found = pcall(next, t, key)
-- witness
saysIf(not found, "matches only by address, and this copy has another")
local short = ("k"):rep(40)
t = {[("k"):rep(40)] = 1} t[short] = nil collectgarbage()
saysIf(not found and pcall(next, t, short), "Equal strings of up to 40 bytes are one shared object")

--- NextOfAFloat tables
local t = {1, 2} local found = pcall(next, t, 1.0)
-- witness
saysIf(not found and t[1.0], "next does not turn the float 1.0 into an integer")

--- NodeOrder tables
local t = {[13] = 1, [20] = 1, [31] = 1, [14] = 1} next(t)
-- witness
says("next gives %d", (next(t)))
saysAs(keysOf(t) ~= "13 14 20 31" and keysOf(t) ~= "13 20 31 14", "need not be sorted, or the order they were added in")

--- StringOrder tables
next({a = 1, b = 2})
-- witness
local orders, varies = {}, false
for run = 1, 4 do
  orders[run] = io.popen(arg[-3] .. [[ -e 't = {} for i = 1, 40 do t["k" .. i] = i end for k in pairs(t) do io.write(k) end']]):read("*a")
  varies = varies or orders[run] ~= orders[1]
end
saysIf(varies, "Stock Lua picks a new seed on each run")
saysIf(not varies, "has no seed, so a string has the same hash on every run")

--- AddedDuringTraversal tables 5.4 5.5
local function visits(added)
  local t, seen = {[57] = 1, [59] = 1, [61] = 1, [62] = 1, [63] = 1}, {}
  for key in pairs(t) do
    seen[key] = true
    if key == 59 then t[added] = 1 end
  end
  return seen[added]
end
local ahead, behind = visits(60), visits(58)
-- witness
saysAs(ahead, "60 was added in node 4, which the traversal has yet to reach")
saysAs(not behind, "58 was added in node 2, which the traversal has passed, so it will be missed")

--- LostKey tables
local function lose(change)
  local t = {[10] = 1}
  t[next(t)] = nil
  change(t)
  next(t, 10)
end
local function replace(t) t[20] = 1 end
pcall(lose, replace)
-- witness
saysAs(raises("invalid key to 'next'", lose, replace), "and then 20 took that node, so next cannot tell where to go on. Lua raises \"invalid key to 'next'\"")
saysAs(pcall(lose, type), "it is safe to clear keys that exist. Adding a key is not")

--- NilStoreDuringTraversal tables
local t = {[10] = 1} t[next(t)] = nil t[20] = nil
local found = pcall(next, t, 10)
-- witness
saysIf(not found, "storing it under the absent key 20 at line 1 added that key")

--- Metamethods tables
local calls, base = "", {x = 1}
local function note(letter) return function() calls = calls .. letter return 0 end end
local called = setmetatable({old = 1}, {__index = note("i"), __newindex = note("n"), __len = note("l")})
local heir = setmetatable({}, {__index = base, __newindex = base})
called.new, called.old, heir.y = called.absent, #called, heir.x
-- witness
saysAs(calls:find("i"), "__index is a function, so Lua calls it for the result")
saysAs(calls:find("n") and not rawget(called, "new"), "so Lua calls it instead of storing")
saysAs(not calls:find("nn") and called.old == 0, "is overwritten without asking the metatable")
saysIf(calls:find("l"), "Before it searches for a border, Lua asks the metatable")
saysAs(base.y == 1 and not next(heir), "__newindex is base, so the value goes there instead")
saysAs(growth(setmetatable, {}, base) == 0, "Nothing is copied")

--- RawAccess tables
local t = setmetatable({}, {__index = error}) rawget(t, 1)
-- witness
saysAs(pcall(rawget, t, 1), "rawget ignores any metatable")

--- ListLibrary tables 5.3 5.5
local t = {3, 1} table.insert(t, 1, 2) table.sort(t) table.remove(t, 1) for _ in ipairs(t) do end
-- witness
local function accessesOf(f, ...)
  local list, log = {2, 3, 1}, ""
  f(setmetatable({}, {__len = function() log = log .. "#" return #list end,
    __index = function(_, i) log = log .. "r" .. i return list[i] end,
    __newindex = function(_, i, v) log = log .. (v and "w" or "c") .. i list[i] = v end}), ...)
  return log
end
saysAs(accessesOf(table.insert, 3, 0) == "#r3w4w3", "table.insert asks for #t first")
saysAs(accessesOf(table.insert, 2, 0) == "#r3w4r2w3w2", "reads t[2], to shift it up by one")
saysAs(accessesOf(table.remove, 1) == "#r1r2w1r3w2c3", "table.remove ends by clearing t[3]")
saysAs(accessesOf(table.sort):find("w%dw%d"), "table.sort swaps two items, one store at a time")
saysAs(accessesOf(function(u) for _ in ipairs(u) do end end) == "r1r2r3r4", "reads 1, 2, 3 and so on until it gets nil")

--- WeakKeyHeldByItsValue tables
local t = setmetatable({}, {__mode = "k"})
coroutine.wrap(function() local key = {} t[key] = {key} end)()
collectgarbage()
-- witness
saysIf(not next(t), "holds its keys weakly and nothing outside this entry keeps key alive")

--- WeakTableKeepsItsSize tables
local t = setmetatable({}, {__mode = "v"})
coroutine.wrap(function() t[1] = {} end)()
collectgarbage()
-- witness
saysAs(not t[1] and growth(rawset, t, 1, true) == 0, "this one keeps its %d bytes until a rehash", growth(function() rawset({}, 1, true) end))

--- Freeing tables
local function make() return {1, 2, 3} end
coroutine.wrap(make)() collectgarbage()
-- witness
saysAs(vanishes(make), "The collector frees all its %d bytes", growth(make))

--- LengthRule compare
local length = #setmetatable({1}, {__len = function() return 5 end})
-- witness
says("In Lua %s, # on a table %s __len", V, length == 5 and "calls its" or "ignores")

--- ConstructorRule compare
local function make() return {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17} end make()
-- witness
says(slotsIn(growth(make)) == 17 and "In Lua %s, a constructor gets exactly one slot for each item"
  or "In Lua %s, a constructor's count of items is rounded up", V)

--- NilRule compare
local t = {} t[100] = nil
-- witness
says("In Lua %s, storing nil under an absent key %s", V, growth(function(u) u[100] = nil end, {}) > 0 and "gives that key a node" or "does nothing")

--- NewIndexRule compare
local meta = {__newindex = type} setmetatable({}, meta).x = 1
-- witness
says("In Lua %s, %s", V, growth(function(u) u.x = 1 end, setmetatable({}, meta)) > 0 and "a new key gets a node even when" or "__newindex is asked first")

--- ArrayRule compare 5.4 5.5
local function make() local t = {1, 2} t[8] = 1 end make()
-- witness
says("In Lua %s, %s", V, slotsIn(growth(make)) == 8 and "a third full is enough" or "every rehash recounts the array, which must be more than half full")

--- ArrayStaysRule compare 5.4 5.5
local function drained(key) local t = {1, 2, 3, 4, [key] = 1} for i = 1, 4 do t[i] = nil end return t end
drained(true).x = 1
-- witness
local function shrinks(old, new) return growth(function(u) u[new] = 1 end, drained(old)) < 0 end
assert(shrinks(100, "x") and shrinks(true, 100))
says(shrinks(true, "x") and "In Lua %s, every rehash recounts the array"
  or "In Lua %s, a third full is enough, and the array is left alone unless the new key, or one in the hash part, could be", V)

--- SpareRule compare 5.4 5.5
local function churn()
  local t = {[-1] = 1, [-2] = 1, [-3] = 1, [-4] = 1} t[-4] = nil
  for key = -5, -20, -1 do t[key] = 1 t[key] = nil end
end
churn()
-- witness
says("In Lua %s, the hash part %s", V, nodesIn(growth(churn)) > 4 and "gets a quarter more room" or "is only as large as its keys need")

--- LongStringRule compare 5.1 5.2
local t = {[("k"):rep(41)] = 1}
local key = ("k"):rep(41) t[key] = nil collectgarbage()
local found = pcall(next, t, key)
-- witness
says("In Lua %s, equal strings %s", V, found and "are always one object" or "of over 40 bytes can be separate objects")

--- EphemeronRule compare 5.1 5.2
local t = setmetatable({}, {__mode = "k"})
coroutine.wrap(function() local key = {} t[key] = {key} end)()
collectgarbage() next(t)
-- witness
says(next(t) and "Lua %s has no ephemerons" or "In Lua %s, a value does not keep its own weak key alive", V)

--- SampledRule compare 5.3 5.4
local t = {} for i = 1, 8 do t[("k"):rep(33) .. i .. "k"] = i end
-- witness
says("In Lua %s, %s", V, chains(function(i) return ("k"):rep(33) .. string.char(64 + i) .. "k" end)
  and "the hash of a string of 32 bytes or more uses the seed and only some of its bytes"
  or "this string's hash uses the seed and every byte")

--- ChainOfMultiples profile 5.3 5.5
local t = {} for i = 1, 64 do t[i * 64 * 63] = i end
-- witness
saysIf(chains(function(i) return i * 64 end), "keys collide when they are a multiple of the node count apart")
saysIf(chains(function(i) return i * i * 63 end), "one less than the node count, so keys collide when they are a multiple of that apart")

--- GrownRecords profile
local function set(p, key) p[key] = 1 end
for _ = 1, 50 do local p = {} p.x = 1 p.y = 1 p.z = 1 p.w = 1 end
-- witness
local p, rehashes = {}, 0
for _, key in ipairs({"x", "y", "z", "w"}) do rehashes = rehashes + (growth(set, p, key) > 0 and 50 or 0) end
says("caused %d rehashes", rehashes)
saysAs(growth(set, {x = nil}, "x") == 0, "Even nil reserves a node")

--- NilStores profile
for _ = 1, 200 do local t = {} t.x = nil end
-- witness
local takesNode = growth(function(u) u.x = nil end, {}) > 0
saysIf(takesNode, "gives that key a node. In the 200 tables made at line 1 that caused 200 rehashes")

--- EmptiedTable profile
local function emptied() local t = {} for i = 1, 1000 do t[i] = i end for i = 1, 1000 do t[i] = nil end return t end
kept = emptied()
-- witness
says("ends the run with 0 keys in 1,%03d slots", slotsIn(growth(emptied)) - 1000)
local unused = growth(emptied) - HEADER
says("hold %d,%03d unused bytes", math.floor(unused / 1000), unused % 1000)
saysIf(growth(function() kept.x = 1 end) > 0, "even a rehash leaves the array as it is")

--- Holes profile
local t = {1, nil, 3, nil} local length = #t + #t - #t
-- witness
says("the length was taken 3 times")
says("#t came out as %d, with 2", length)

--- LengthMetamethod tables
local t = setmetatable({}, {__len = function() return 7 end})
local length = #t
-- witness
saysIf(length == 0, "never asks a table's metatable for __len")

--- HandlersThatCannotWork tables
local t = setmetatable({}, {__index = false, __newindex = 1, __add = 5})
local read = pcall(function() return t.x end)
local wrote = pcall(function() t.x = 1 end)
local added = pcall(function() return t + 1 end)
-- witness
saysAs(not read, "__index is false, neither a function nor a table")
saysAs(not wrote, "__newindex is 1, neither a function nor a table")
saysAs(not added, "5 is no function")
