local row = {"a", nil, "c", "d"}
print("#row", #row)
local t = {"a", "b"}
t[5] = "e"
local old = {1, 2, 3, 4}
for i = 1, 4 do old[i] = nil end
old.name = "x"
