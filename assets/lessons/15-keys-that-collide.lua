local ids = {}
for id = 1001, 1449, 64 do
  ids[id] = true
end
print("id 1513", ids[1513])
local pad = ("-"):rep(33)
local names = {}
for n = 1, 8 do
  names[n .. pad] = true
end
print("name 9", names[9 .. pad])
