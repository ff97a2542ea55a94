-- Rare cases of the stack, so that coverage_test.cpp reaches every sentence.
local function pair(first, ...) return first, function() return first end end
local function tail(x) return pair(x, 2) end
tail(1)
pcall(function() error() end)
pcall(function() return {} + 1 end)
local co = coroutine.create(function() coroutine.yield(1) end)
coroutine.resume(co) coroutine.resume(co)
coroutine.resume(coroutine.create(function() error() end))
getmetatable({}) next({}) debug.setupvalue(tail, 1, pair) math.random() pcall(select)
debug.getinfo(tail, "l") do local letters = ("a"):gmatch(".") letters() end
if _VERSION >= "Lua 5.5" then
  local holds = load([[local c <close> = setmetatable({}, {__close = type}); (...)()]])
  co = coroutine.create(holds) coroutine.resume(co, coroutine.yield) coroutine.close(co)
  coroutine.wrap(holds)(coroutine.close)
  holds(error)
end
load(error)
