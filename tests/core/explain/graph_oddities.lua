-- Steps of the graph of objects that the lessons do not have.
do
  local weak = setmetatable({}, {__mode = "v"})
  local one, other = {}, setmetatable({}, {__gc = type})
  weak[1] = other
  one, other = nil, nil
  collectgarbage() collectgarbage()
end
collectgarbage()
local function pair() local n = 0 return function() return function() n = n + 1 end end end
local make = pair()
make() make()
local function global() return print end
local cache = setmetatable({}, {__mode = "kv"})
local keys = {}
setmetatable(keys, {__mode = "k"})
local key = {}
cache[key] = key
keys[key] = 1
local strong = {}
strong[key] = "text"
strong.self = strong
key.owner = strong
strong.other = {}
strong.other.back = strong
setmetatable(keys, nil)
local name = "text"
do local inner = {} end
print(name)
local co = coroutine.create(function() coroutine.yield() end)
coroutine.resume(co)
coroutine.wrap(function() local t = {} local _ = function() return t end coroutine.yield() end)()
collectgarbage()
local function oddities()
  local gone = setmetatable({}, {__gc = print})
  getmetatable(gone).__gc, gone = nil
  local first, second = {}, {}
  local chain = setmetatable({[first] = {}}, {__mode = "k"})
  local watch = setmetatable({second}, {__mode = "v"})
  second = nil
  local light = debug.upvalueid(global, 1)
  local nested, a, b = {{}}, 1, 2
  nested = nested[1]
  local both = function() return a, b end
  collectgarbage()
end
oddities()
collectgarbage()
local many = {}
for i = 1, 30 do many[i] = {} end
collectgarbage()
many = nil
collectgarbage() collectgarbage("stop") collectgarbage()
local late = {}
make = function() return late end
local set do local held set = function(v) held = v end end
collectgarbage()
set({})
pcall(collectgarbage, "incremental")
if _VERSION == "Lua 5.4" then collectgarbage("incremental", 0, 0, 1) end
local ballast for _ = 1, 1500 do ballast = {ballast} end
for _ = 1, 2 do
  for _ = 1, 900 do ballast = {ballast} end
  ballast = ballast[1][1]
  finalizable = setmetatable({}, {__gc = type})
  repeat late[1] = {} until collectgarbage("step")
end
pcall(collectgarbage, "generational")
collectgarbage("restart")
for i = 1, 4000 do late[i] = {} end
