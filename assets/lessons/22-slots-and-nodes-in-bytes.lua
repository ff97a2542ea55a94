local t = {10, 20, x = 1}
t[1] = 42
t.x = 42
t.x = nil
