-- Every way in which Lua 5.1 compiles, with results that show a wrong register.
local unpack = unpack or table.unpack
local a, t, u = 7, {1, x = 2}
local b = (-a + 1) * a / 2 % 3 ^ a - #t - 200.5
print(a + b, a - b, a * b, a / b, a % b, a ^ 2, a + 0.5, a - 1, a * 1.5, a / 4, a % 2, 2 ^ a)
print(a < b, a <= b, a == b, a ~= 7, a < 1, a <= 1, a > 1, a >= 1, a == "x", not a, 2.0, 1 - a)
print(u or a, u and a, (a and u) or t.x, t[1] and t[a] or false, true, nil, nil)
u = b or a
u = t.missing and a
t.y, t[1], t[a], shared = "y", true, false, a .. "+" .. b .. #t
print(u, t.y, t[1], t[a], shared, ("text"):upper():len())

for i = 1, 3 do print(i, (function() return i + a end)()) end
for i = 2.5, 1, -0.5 do if i < 2 then break end print(i) end
for i = 1, 0 do print("never") end
for index, value in ipairs({10, 20, unpack({30, 40})}) do print(index + value) end
local function upTo(limit, n) if n < limit then return n + 1, n * 2, "third" end end
for n, double, third, none in upTo, 2, 0 do print(n, double, third, none) end
while a > 4 do local kept = a; t[a] = function() kept = kept + 1 return kept end a = a - 1 end
repeat local seen = t[a + 1](); a = a + 1 until (function() return seen > 6 end)()

local function count(...) return select("#", ...), ... end
local function second(first, ...) local one, two = ... return two, first, one, {...} and 1 end
local function tail(n, ...) if n == 0 then return count(...) end return tail(n - 1, n, ...) end
local function nothing() local x, y, z; a = x return end
print(count(), count(nil, nil), second(1, 2), (tail(3)), nothing(), tail(2))
print(pcall(error, "thrown"), (function() return type(u), t.x end)())
local first, last = {}, count(), 3
local either = b > 0 or {}
print((function() return type(first), last, type(either) end)())

local meta = {}
for _, name in ipairs({"add", "sub", "mul", "unm", "concat", "lt", "le", "index", "call"}) do
  meta["__" .. name] = function(left, right) return name .. type(left) .. type(right) end
end
local object = setmetatable({}, meta)
print(object + 1, 1 + object, object - object, 2.5 * object, -object, "a" .. "b" .. object .. "c")
print(object < object, object <= object, object.field, object(1), (object + 1) .. (object - 2))

local next_square = coroutine.wrap(function(n) while true do n = coroutine.yield(n * n) + 1 end end)
print(next_square(2) + next_square(3), next_square(4))
