local t = {10, 20, x = 1}
local n = 42
t[1] = n
t.x = n
t.x = "moon"
t.x = nil
