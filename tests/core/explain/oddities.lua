-- Rare cases, so that coverage_test.cpp reaches every sentence.
do local _ = #setmetatable({}, {}) end
local t = {1, 2, 3, x = 1, y = 2}
pcall(rawset, t, nil, 1)
pcall(rawset, t, 0 / 0, 1)
local _ = t[nil], t[-5], t[math.huge], t[0], rawget(t, 1), rawlen and rawlen(t)
pcall(next, t, "never there")
pcall(next, t, 2.0)
table.sort(t, function(a, b) return a > b end)
for _ in ipairs(t) do end
for _ in pairs(t) do end
if table.pack then table.pack(1, 2) end
local rounded = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17}

local function nothing() return 0 end
local proxy = setmetatable({}, {__index = nothing, __newindex = nothing, __len = nothing})
proxy.x = proxy.y
_ = #proxy
setmetatable(proxy, nil)

local weak = setmetatable({}, {__mode = "kv"})
local function fill() weak[{}], weak[{}] = 1, {} end
fill()
collectgarbage()
weak[false], weak[true] = 1, 2

-- Doubling overflows on these keys.
local hashed = {[1] = 1, [2] = 2, [4] = 4, a = 0, b = 0, c = 0, d = 0, e = 0}
_ = #hashed
local source = {}
for bit = 0, 62 do source[bit + 1] = "[2^" .. bit .. "] = 1" end
_ = #(loadstring or load)("return {" .. table.concat(source, ",") .. "}")()
local drained = {1}
drained[1] = nil
_ = #drained + #drained
local many = {}
for i = 1, 600 do many[i] = i end
many[5] = nil
_ = #many

-- Traversals that are disturbed.
local function disturb(victim, at, change)
  pcall(function()
    local done = false
    for key in pairs(victim) do
      if not done and key == at then
        done = true
        change(victim)
      end
    end
  end)
end
local function chain() return {[56] = 1, [57] = 2, [61] = 3, [112] = 4, [168] = 5} end
disturb(chain(), 168, function(u) u[62] = 0 end)
disturb(chain(), 56, function(u) u[58] = 0 end)
disturb(chain(), 61, function(u) u[58] = 0 end)
disturb({[12] = 1, [13] = 2}, 12, function(u) u[14] = 0 end)
disturb({[12] = 1, [13] = 2, [14] = 3, [24] = 4}, 14, function(u) u[14] = nil u[25] = 0 end)
disturb({a = 1}, "a", function(u) u.a = nil u.absent = nil end)

local cut = {}
for i = 1, 64 do cut[i] = i end
for i = 1, 60 do cut[i] = nil end
cut[1000] = 0
local pack = (loadstring or load)("local function f(...t) return t end return f(1)")
if pack then pack() end
return rounded
