local t = {10, 20, 30, 40,
           x = 1, y = 2}
for i = 1, 4 do t[i] = nil end
collectgarbage()
t.x = nil
t.x = 3
t[100] = true
