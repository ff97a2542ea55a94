local t = {}
t[1] = "a"
t[2] = "b"
t[3] = "c"
t[4] = "d"
for i = 5, 17 do t[i] = i end
