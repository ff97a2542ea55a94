-- Coroutines, yields inside metamethods and iterators, errors, and the script's own debug hooks.
local function squares(n)
  return coroutine.wrap(function()
    local seen = {}
    for i = 1, n do seen[i] = i * i; coroutine.yield(i, seen) end
  end)
end
local total = 0
for i, seen in squares(20) do total = total + seen[i] end
print(total)

local lazy = setmetatable({}, {__index = function(_, key) return coroutine.yield(key) end})
local reader = coroutine.create(function() return {lazy.a, lazy.b} end)
print((coroutine.resume(reader)), (coroutine.resume(reader, 1)), (coroutine.resume(reader, 2)))
print(coroutine.resume(coroutine.create(function() local t = {}; t[nil] = 1 end)) == false)
print(select(2, pcall(error, {code = 7})).code)

local function deep(n) if n > 0 then return {deep(n - 1)} end end
print(#deep(150))

print(debug.gethook() == nil)
local lines = {}
debug.sethook(function(_, line) lines[#lines + 1] = line end, "l")
local watched = {}
watched.x = #lines
debug.sethook()
print(table.concat(lines, " "), watched.x, debug.gethook() == nil)
local ticks = 0
debug.sethook(function() ticks = ticks + 1; if ticks == 3 then error("enough") end end, "", 50)
print((pcall(function() while true do watched[1] = {} end end)), ticks)
debug.sethook()
