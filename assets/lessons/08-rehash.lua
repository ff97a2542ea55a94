local t = {"a", "b", "c", "d"}
t[100] = "far"
t[6] = "f"
t[0] = "zero"
