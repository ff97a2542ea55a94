local t = {"a", "b", "c",
           x = 1, y = 2, z = 3}
print("t[2]", t[2])
print("t.x", t.x)
print("t[10]", t[10])
