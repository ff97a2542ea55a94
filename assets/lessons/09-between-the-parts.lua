local t = {}
for i = 8, 1, -1 do
  t[i] = i * 10
end
for i = 1, 7 do t[i] = nil end
t[20] = "far"
