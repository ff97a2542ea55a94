local function add(a, b)
  local sum = a + b
  return sum
end
local x = add(2, 3)
local function total(first, ...)
  return add(first, ...)
end
x = total(x, 4)
print("x", x, (pcall(add, x)))
local function give(n)
  coroutine.yield(n)
end
local co = coroutine.wrap(give)
print("co gave", co(x))
