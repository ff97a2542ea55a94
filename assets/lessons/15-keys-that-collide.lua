local ids = {}
for id = 1001, 1449, 64 do
  ids[id] = true
end
print(ids[1513])
local pad = ("-"):rep(33)
local names = {}
for c in ("abcdefgh"):gmatch(".") do
  names[c .. pad] = true
end
print(names["z" .. pad])
