local t = {
  [100] = "a",
  [1.5] = "b",
  [true] = "c",
  name = "d",
  [function() end] = "e",
}
print("t.age", t.age)
