-- Rare cases beyond tables, so that coverage_test.cpp reaches every sentence.
collectgarbage("stop")
local _ = ("k"):rep(35)
local short, long, longer = "x", ("k"):rep(50), ("k"):rep(51)
_ = {short == "y", long == longer, -#short, short .. 1}
local wrapped = coroutine.wrap(function() end)
local light = debug.upvalueid and debug.upvalueid(function() return short end, 1)
do local vector = require("cdemo").vector(1, 2) local address = vector:address() end

local shared = 0
local function outer()
  return function() return function() return shared end end
end
local function make()
  local hidden = 1
  return function() return function() return hidden end end
end
local middle = make()
for i = 1, 6 do _ = function() end end
middle()
outer()
local function global(...) shared, answer = 1, ... return print end
local function tail() return global(1) end
tail()
for _ in pairs({1}) do end
do local closed _ = function() return closed end end
while shared < 2 do shared = shared + 1 end
pcall(function() return shared + {} end)
xpcall(error, type)
xpcall(function() error() end, type)
_ = setmetatable({}, {__add = function() end}) + 1
if _VERSION >= "Lua 5.4" then load("local x <close> = nil")() end
if _VERSION >= "Lua 5.5" then load("global fresh = 1 return (function(...t) return t[1] end)()")() end
pcall(coroutine.wrap(function() coroutine.wrap(error)() end))
load(error)
local function deep(n) if n == 0 then error() end deep(n - 1) end
xpcall(function() deep(200) end, type)
coroutine.wrap(function() local left _ = function() return left end coroutine.yield() end)()
collectgarbage() collectgarbage() collectgarbage("stop")

_ = function() return print end
if _VERSION >= "Lua 5.5" then load("return function(...t) t[1] = 2 return ... end")()(1) end
_ = (loadstring or load)("return '" .. ("compiled"):rep(6) .. "'")
local function nest() return function() return longer end end
for i = 1, 6 do _ = function() return _ end end
coroutine.wrap(nest)()
if coroutine.close then
  local held = coroutine.create(load("local c <close> = ... coroutine.yield()"))
  coroutine.resume(held, setmetatable({}, {__close = nest}))
  coroutine.close(held)
end

if _VERSION >= "Lua 5.4" then collectgarbage("incremental") end
local finalized = setmetatable({}, {__gc = function() end})
for _ = 1, 3 do collectgarbage() end
finalized = nil
for _ = 1, 3 do collectgarbage() end
for _ = 1, 2 do setmetatable({}, {__gc = type}) end
local meta = {__gc = type}
local spared = setmetatable({}, meta)
collectgarbage() collectgarbage() collectgarbage()
meta.__gc, spared = nil
collectgarbage()
if _VERSION >= "Lua 5.4" then collectgarbage("generational") end
_ = {} _ = nil
collectgarbage()
spared = {}
for _ = 1, 3 do collectgarbage("step") end
return wrapped, light
