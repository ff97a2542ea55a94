collectgarbage("stop") local strings = {} for i = 1, 350 do strings[i] = "s" .. i end
-- One thing on each line, for sources_test.cpp. Nothing may depend on a seed or an address, or on
-- how many strings the host has made: line 1 leaves the string table with room.
local function collect() collectgarbage() collectgarbage() collectgarbage("stop") end
local long, v = ("k"):rep(50)
local empty = {}
local t = {1, nil, 3, x = 1}
local heir = setmetatable({}, {__index = t, __newindex = t, __len = type})
v = t.x
v = t.absent
v = t[1]
v = t[1.0]
v = t[1000]
v = t[true]
v = t[long]
v = t[nil]
v = rawget(t, 1)
v = heir[1]
v = #heir
heir.x = 2
t.x = 3
t[1] = 2
t[2] = 2
t[2.0] = 3
t.x = nil
t.x = 1
rawset(t, "x", 2)
rawset(t, 1, 2)
empty.absent = nil
empty[100] = nil
pcall(rawset, t, nil, 1)
t[1000] = 1
t[1000] = 2
t[1000] = nil
t[1000] = 3
table.insert(t, 1, 0)
table.remove(t)
v = table.concat(t)
for _ in ipairs(t) do end
for _ in pairs(t) do end
pcall(next, t, "absent")
v = {select(1, 1, 2)}
v = #{1, 2, nil, nil, nil, nil, nil, nil, nil, nil, nil, nil, nil, nil, nil, nil}
v = #{[1] = 1, [2] = 2, [3] = 3}
local crowd = {[8] = 1, [16] = 1, [24] = 1, [56] = 1, [57] = 1, [112] = 1}
local cut = {1, 2, 3, 4, 5, 6, 7, 8}
for i = 1, 7 do cut[i] = nil end
cut[100] = 0
v = (function(...) return arg end)(1)
local keys, values = setmetatable({}, {__mode = "k"}), setmetatable({}, {__mode = "v"})
local both = setmetatable({}, {__mode = "kv"})
do (function() keys[{}], values[1], both[{}] = 1, {}, {} end)() end
collect()

local short = "moo"
v = short .. "n"
v = short .. "n"
v = long .. "n"
v = v == long
v = short == long
v = short == "moo"
v = long:upper()
empty[v] = 1
local file = io.tmpfile()
file:write("moo") file:seek("set")
v = file:read(4096)
v = v == short

local function counter()
  local n = 0
  v = function() n = n + 1 end
  return 1
end
counter()
v()
for _ = 1, 2 do v = function() end end
local function tail() return counter() end
tail()
v = coroutine.wrap(function()
  coroutine.yield()
end)
v()
v()
pcall(error)
v = coroutine.create(counter)
v = newproxy and newproxy(true) or setmetatable({}, {__gc = type})
getmetatable(v).__gc = type
v, strings = nil collect() collect()
if _VERSION < "Lua 5.4" then return end

v = coroutine.create(load("local c <close> = ... coroutine.yield()"))
coroutine.resume(v, setmetatable({}, {__close = function() end}))
coroutine.close(v)
collectgarbage("incremental")
collect()
repeat until collectgarbage("step")
