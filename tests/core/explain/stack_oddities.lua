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
xpcall(function() return {} + 1 end, function(message) return message end)
xpcall(error, function() end)
for _ in pairs({1}) do end
string.len(12) pcall(pair, 1) coroutine.resume(coroutine.create(select), 1, 2)
do local function inC() return type(1) end inC() end
debug.getupvalue(tail, 9)
do local function packs(...) return arg end packs(1) end
select(1, (table.unpack or unpack)({}, 1, 600))
if _VERSION >= "Lua 5.5" then
  local holds = load([[local c <close> = setmetatable({}, {__close = type}); (...)()]])
  co = coroutine.create(holds) coroutine.resume(co, coroutine.yield) coroutine.close(co)
  coroutine.wrap(holds)(coroutine.close)
  holds(error)
end
load(error)
