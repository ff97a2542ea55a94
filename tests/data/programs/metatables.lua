-- Chains of __index and __newindex, proxies, globals as a table, and errors inside handlers.
local base = {greeting = "hello"}
local middle = setmetatable({}, {__index = base, __newindex = base})
local top = setmetatable({}, {__index = middle, __newindex = middle})
top.name = "stored in base"
print(top.greeting, rawget(top, "name"), base.name, top.absent)

local log = {}
local proxy = setmetatable({}, {
  __index = function(_, key) log[#log + 1] = key; return #log end,
  __newindex = function(t, key, value) rawset(t, key, value * 2) end,
  __len = function() return 99 end,
})
proxy.x = 4
print(proxy.x, proxy.y, proxy[1], #proxy, ("abc"):upper())

local loop = {}
setmetatable(loop, {__index = loop, __newindex = loop})
print((pcall(function() return loop.x end)), (pcall(function() loop.x = 1 end)))
local broken = setmetatable({}, {__index = 5, __newindex = function() error("no") end})
print((pcall(function() return broken.x end)), (pcall(function() broken.x = 1 end)))

for i = 1, 70 do _G["global" .. i] = i end
setmetatable(_G, {__index = function(_, name) return name end})
print(global70, undefined)
