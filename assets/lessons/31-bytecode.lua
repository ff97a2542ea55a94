local width = 6
local area = width * (2 + 5)
total = area - 2
for i = 1, 2 do
  if i < 2 then
    area = area + i
  end
end
print("area", area, total)
