-- The lines of Lua's source that lessons and random scripts seldom reach.
local v
local function collect() collectgarbage() collectgarbage() end

-- Keys that are refused, converted, or found nowhere.
local t = {1, 2, x = 1, [0.5] = 2, [true] = 3, [100] = 4}
pcall(function() t[nil] = 1 end)
pcall(function() t[0 / 0] = 1 end)
pcall(next, t, "absent")
v = t[nil], t[1.0], t[100.0], t[0.25], t[false], t[true]
t[2.0], t[100.0], t[7.0] = 1, 2, 3
t.x = nil
t.x = nil
rawset(t, 1, rawget(t, 2))

-- Handlers of both kinds.
local function handler() end
local called = setmetatable({1, nil, 3}, {__index = handler, __newindex = handler, __len = handler})
v = called.x, called[2], #called
called.x, called[2] = 1, 2
pcall(function() called[nil] = 1 end)
local heir = setmetatable({}, {__index = t, __newindex = t})
heir[1], heir.y = heir[2], heir.x
setmetatable(heir, nil)

-- The length from every side of the last one.
local function range(n) local list = {} for i = 1, n do list[i] = i end return list end
for _, size in ipairs{4, 16, 32} do
  local list = range(size)
  v = #list
  for i = size, 1, -1 do list[i] = nil if i % 3 > 0 then v = #list end end
  for i = 1, size do list[i] = i if i % 3 > 0 then v = #list end end
  list = range(size)
  for i = size / 2 + 2, size do list[i] = nil end
  v = #list
  for i = #list + 1, size - 1 do rawset(list, i, i) end
  v = #list, list[size]
end

local holed = range(16)
holed[12], holed[15], holed[16] = nil, nil, nil
holed[#holed + 1] = 12
v = #holed, #{[1] = 1, [2] = 2, [3] = 3, [4] = 4, [5] = 5}

-- Collisions of every kind, a size that is too large, and a rehash that finds a cleared node.
local crowd = {[3] = 1, [5] = 1, [6] = 1, [7] = 1}
for i = 8, 60 do
  crowd[i * i] = 1
  if i % 4 == 0 then crowd[i * i] = nil end
end

-- Keys at every power of two make the doubling overflow.
if _VERSION < "Lua 5.5" then
  local items = {}
  for power = 0, math.maxinteger and 62 or 31 do
    items[#items + 1] = ("[%.0f] = 1"):format(2 ^ power)
  end
  local sparse = (loadstring or load)("return {" .. table.concat(items, ", ") .. "}")()
  v = #sparse
  if math.maxinteger then
    sparse[math.maxinteger] = 1
    v = #sparse
  end
else
  -- The seed, which is 1, adds to the first probe and to no other.
  local sparse = load("return {" .. ("x = nil, "):rep(128) .. "}")()
  sparse[1], sparse[2] = 1, 1
  local key = 5
  while key > 0 do sparse[key], key = 1, key * 2 end
  v = #sparse
  sparse[math.maxinteger] = 1
  v = #sparse
  load("return (function(...rest) return rest end)(1)")()
end

-- An array that shrinks, and a constructor that rebuilds the nodes.
local cut = range(8)
for i = 1, 7 do cut[i] = nil end
cut.x = 1
v = {x = 1, select(1, 1, 2, 3)}

local keys, values = setmetatable({}, {__mode = "k"}), setmetatable({{}}, {__mode = "v"})
;(function() keys[{}], values.x = 1, {} end)()
collect()

local function yes() return true end
local operand = setmetatable({}, {__add = yes, __eq = yes, __concat = function(a, b) return "" end, __call = yes})
v = {1 + operand, operand == setmetatable({}, getmetatable(operand)), "a" .. operand .. "b", operand()}
