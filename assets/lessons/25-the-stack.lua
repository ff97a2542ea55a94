local function add(a, b)
  local sum = a + b
  return sum
end
local x = add(2, 3)
local y = math.max(x, 9)
local function count()
  local n = x
  coroutine.yield(n)
  return n + 1
end
local co = coroutine.wrap(count)
local first = co()
local second = co()
print("y", y)
print("co gave", first, second)
