-- What moves frames and changes slots from afar.
local unpack = unpack or table.unpack
local shared = 0
local function bump() shared = shared + 1 end
local function deep(n, ...)
  local here = n * 2
  if n == 0 then bump() return ... end
  local got = deep(n - 1, ...)
  return got, here
end
deep(150, "kept", nil)
local function spread(n, ...) if n == 0 then return select("#", ...) end return spread(n - 1, n, ...) end
local many = spread(40) + #{("x"):rep(900):byte(1, -1)}

local function fail(n) local mark = n if n == 0 then error("deep", 0) end fail(n - 1) return mark end
for _, depth in ipairs({0, 3, 90}) do
  local ok, why = pcall(fail, depth)
  ok, why = xpcall(function() return fail(depth) end, function(message) return #message end)
end
local failed = pcall(function() return (nil)() end) or pcall(function() return shared + {} end)

local resumable = {}
for index = 1, 6 do
  resumable[index] = coroutine.wrap(function(first)
    local own = first
    while true do bump() own = own + coroutine.yield(own, function() own = own + 100 end) end
  end)
end
for round = 1, 3 do
  for _, resume in ipairs(resumable) do
    local got, change = resume(round)
    change()
  end
end
local inner = coroutine.wrap(function() fail(2) end)
local ok = coroutine.resume(coroutine.create(function() local outer = 1 inner() end))
ok = pcall(coroutine.wrap(function() local alone = 2 fail(1) end))
resumable = nil collectgarbage()

if _VERSION >= "Lua 5.2" then
  local co = coroutine.wrap(function() return pcall(function(x) fail(coroutine.yield(x)) end, 1) end)
  co() co(2)
end
if _VERSION >= "Lua 5.4" then
  load([[local fail, closer = ..., setmetatable({}, {__close = function(_, why) local seen = why end})
    pcall(function() local a <close>, b = closer, 1 local c <close> = closer fail(2) end)
    local co = coroutine.create(function() local d <close> = closer coroutine.yield() end)
    coroutine.resume(co) coroutine.close(co)
    pcall(coroutine.wrap(function() local e <close> = closer fail(0) end))
    return (function(...) local f <close> = closer return ... end)(1, 2, 3)]])(fail)
end
local sorted = {5, 3, 4, 1, 2}
table.sort(sorted, function(a, b) bump() return a < b end)
return type(unpack(sorted))
