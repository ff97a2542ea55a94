-- Library functions that use most of the API, and call back into Lua.
local t = {5, 3, 4, 1, 2}
table.sort(t, function(a, b) return a < b end)
table.sort(t)
table.insert(t, 2, table.remove(t))
print(table.concat(t, ","), select(2, "a", "b"), tonumber("12"), math.floor(2.5), type(nil))
print(("one two"):gsub("%a+", string.upper), ("k"):rep(3):find("k", 2), ("%d"):format(3))
print(pcall(error, "thrown"), pcall(string.rep, "k", 2), xpcall(function() error({}) end, type))
local proxy = setmetatable({}, {__index = function(_, key) return key end, __tostring = type})
print(("ab"):gsub(".", proxy), tostring(proxy), getmetatable(proxy) ~= nil, rawequal(t, proxy))
rawset(proxy, "k", rawget(t, 1))
for key in pairs(proxy) do print(key) end
for _ in ipairs(t) do end
for word in ("a b"):gmatch("%a") do print(word) end
print(debug.getinfo(1, "l").currentline, debug.getlocal(1, 1), (loadstring or load)("return 1")())
