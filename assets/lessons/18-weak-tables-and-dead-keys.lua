local cache = {}
setmetatable(cache,{__mode="v"})
local function fill()
  for i=1, 4 do cache[i]={} end
end
fill()
collectgarbage()
print("first key:", next(cache))
local t, key = {}, ("k"):rep(41)
local function add()
  t[("k"):rep(41)] = true
end
add()
t[key] = nil
print("ok:", (pcall(next,t,key)))
collectgarbage()
print("ok:", (pcall(next,t,key)))
