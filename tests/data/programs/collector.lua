-- Weak tables, dead keys, finalizers that change tables, and reused addresses.
local function count(t) local n = 0; for _ in pairs(t) do n = n + 1 end; return n end
local function finalized(action)
  if newproxy then getmetatable(newproxy(true)).__gc = action else setmetatable({}, {__gc = action}) end
end

local kept = {}
for _, mode in ipairs({"k", "v", "kv"}) do
  local weak = setmetatable({}, {__mode = mode})
  local function fill()
    for i = 1, 2000 do
      local key = {}
      weak[key], weak[i] = {}, {}
      if i % 3 == 0 then weak[key] = nil end
    end
  end
  fill()
  weak[kept] = kept
  collectgarbage()
  print(mode, count(weak))
end

local churn = {}
for i = 1, 5000 do
  churn["key" .. i] = {i}
  churn["key" .. (i - 7)] = nil
end
print(count(churn))

local ran, made = {}, nil
local function schedule()
  for i = 1, 50 do
    finalized(function()
      ran[#ran + 1] = i
      coroutine.wrap(function() ran.seen = #ran end)()
      ran["after" .. i], made = true, {i}
    end)
  end
end
schedule()
collectgarbage()
collectgarbage()
print(#ran, ran.seen, count(ran), #made)
finalized(function() print("at exit") end)
