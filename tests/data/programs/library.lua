-- The table library, varargs and constructors too large for one instruction.
local unpack = table.unpack or unpack
local list = {}
for i = 1, 300 do table.insert(list, (i * 7919) % 1009) end
table.insert(list, 5, 42)
print(table.remove(list, 1), table.remove(list), #list)
table.sort(list, function(a, b) return a > b end)
print(table.concat(list, ",", 1, 8), unpack(list, 290))
if table.move then print(#table.move(list, 1, 40, 3, {0, 0})) end
if table.pack then print(table.pack(1, nil, 3).n) end
if table.create then print(#table.create(9, 3)) end

local function all(...) return {n = select("#", ...), ...} end
print(all().n, all(1, nil, 3, nil).n, #all(unpack(list)))
local compile = loadstring or load
if _VERSION == "Lua 5.1" then
  print(compile("return (function(...) return arg.n + #arg end)(4, 5, 6)")())
elseif _VERSION == "Lua 5.5" then
  print(compile("return (function(...rest) rest[4] = 7; return rest.n + #rest end)(4, 5, 6)")())
end
print(#compile("return {" .. ("1,"):rep(26000) .. "}")())

print(rawget(rawset({}, 1.5, "x"), 1.5), next({}), (("a b"):gsub("%a", {a = "c"})))
print(os.time({year = 2001, month = 2, day = 3}) > 0, os.date("!*t", 0).year)
print(next(debug.getinfo(all, "L").activelines) ~= nil)

local byFunction = {}
for name, action in pairs(string) do byFunction[action] = name end
print(byFunction[string.rep])

local far = {}
for power = 0, 62 do far[math.floor(2 ^ power)] = true end
local dense = {1, 2, x = 1, y = 2, z = 3, w = 4, v = 5}
dense[3], dense[6], dense[12] = 3, 6, 12
print(far[#far + 1], dense[#dense + 1], (pcall(next, {[7] = 1}, 7.0)))
