local cdemo = require("cdemo")
box = {width=4, height=2.6}
local area = cdemo.area(box)
local function inc(n)
  return n + 1
end
local x = cdemo.twice(inc, 1)
print("area", area, "x", x)
local t = {20, 10}
table.sort(t, function(a, b)
  return a < b
end)
print("sorted", t[1], t[2])
