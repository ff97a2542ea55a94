local t = {"a", "b"}
t[2.0] = "two"
t["2"] = "text"
t[0.3] = "literal"
print("t[2]", t[2])
print("t[0.1 * 3]", t[0.1 * 3])
t[9007199254740992] = "even"
t[9007199254740993] = "odd"
print("t[2^53]", t[2^53])
