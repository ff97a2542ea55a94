local t = {
  [100]="integer",
  [1.5] = "float",
  [true] = "boolean",
  name = "string",
  [function() end] = "f",
}
print(t.age)
