-- What the witnesses of claims_test.cpp observe with. They run on stock Lua alone.
--
-- A case begins with "--- NAME VIEW [FIRST LAST]": a topic, profile or compare, and its versions.
-- Moonscope runs the script that follows. Stock Lua runs it too, and then the part after
-- "-- witness", which reports the phrases that the view must have, and those that it must not.
V = _VERSION:sub(5)
stockLoad, load = load, loadstring or load

function saysIf(isTrue, pattern, ...) print((isTrue and "+" or "-") .. pattern:format(...)) end
function says(pattern, ...) saysIf(true, pattern, ...) end
-- For a phrase that every version must bear out.
function saysAs(isTrue, pattern, ...) says(assert(isTrue and pattern, pattern), ...) end

function collect() collectgarbage() collectgarbage() collectgarbage("stop") end

-- How much the heap grows while f runs.
function growth(f, ...)
  collectgarbage("stop")
  local function reserveFrames(n) return n > 0 and reserveFrames(n - 1) and 1 end
  reserveFrames(20)
  local before = collectgarbage("count")
  f(...)
  return (collectgarbage("count") - before) * 1024
end

local function sizeOf(constructor) return growth(load("return " .. constructor)) end
HEADER = sizeOf("{}")
SLOT = sizeOf("{1, 2}") - sizeOf("{1}")
NODE = sizeOf("{a = 1, b = 2}") - sizeOf("{a = 1}")
collectgarbage("restart")
-- Exact for a table with one part: 5.5 adds less than a place to each.
function slotsIn(bytes) return math.floor((bytes - HEADER) / SLOT) end
function nodesIn(bytes) return math.floor((bytes - HEADER) / NODE) end

function keysOf(t)
  local keys = {}
  for key in pairs(t) do keys[#keys + 1] = tostring(key) end
  return table.concat(keys, " ")
end

-- Whether these keys collide among 64 nodes. If so, all but the first take free ones, downwards.
function chains(keyOf)
  local t, order = load("return {" .. ("a = nil, "):rep(64) .. "}")(), ""
  for i = 1, 12 do t[keyOf(i)] = i end
  for _, i in pairs(t) do order = order .. (i > 1 and i .. " " or "") end
  return order == "12 11 10 9 8 7 6 5 4 3 2 "
end

function raises(words, f, ...)
  local finished, message = pcall(f, ...)
  return not finished and message:find(words, 1, true) ~= nil
end

-- Whether the object that make gives is gone after a collection.
function vanishes(make)
  local seen = setmetatable({}, {__mode = "v"})
  coroutine.wrap(function() seen[1] = make() end)()
  collect()
  return seen[1] == nil
end

function finalizable(finalizer)
  if not newproxy then return setmetatable({}, {__gc = finalizer}) end
  local proxy = newproxy(true)
  getmetatable(proxy).__gc = finalizer
  return proxy
end

-- What `luac -l` prints for the script.
LISTING = io.open("listing"):read("*a")
