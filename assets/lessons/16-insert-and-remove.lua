local t = {"a", "b", "c"}
table.insert(t, "d")
table.insert(t, 1, "z")
table.remove(t, 1)
table.remove(t)
print("t:", table.concat(t))
