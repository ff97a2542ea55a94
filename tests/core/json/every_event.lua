-- Causes every type of event on Lua 5.4 but a mismatch, and stores every type of value.
local t = {"a", "b"}
for _, id in ipairs{100, 107, 121, 109, 101, 104} do t[id] = true end
t[2.0] = t[121]
t[3], t[4], t[5], t[6] = 3, 4, 5, 6
t[107] = nil
local length = #t
for _ in pairs(t) do end
pcall(function() t[0 / 0] = 1 end)

local child = setmetatable({}, {__index = t})
print(child[1], length)

local weak = setmetatable({{}}, {__mode = "v"})
local key = {}
t[key] = 1
t[key] = nil
key = nil
collectgarbage()
print(weak[1], t[100])

local long = ("long string "):rep(5)
values = {
  1.0, -0.0, 0.1, 1e300, 5e-324, math.huge, -math.huge, 0 / 0, -(0 / 0), 1e15, 1000000000000000,
  9007199254740991, 9007199254740992, 9007199254740993, -9223372036854775807 - 1,
  "", "中文", "\0\1\"\\\n\127", "\255\254", "\237\160\128", "</script>", long, long .. "\255", long,
  false, print, function() end, coroutine.create(function() end), io.stdout,
  [9223372036854775807] = long, [-1] = 1, [2.5] = 2, [long] = long,
}
io.write("not UTF-8: \200\n")
local long = {("é"):rep(200)}
long[2], long[3], long[4] = long[1] .. "\255", "<" .. long[1] .. "\255", long[1]:sub(4)
