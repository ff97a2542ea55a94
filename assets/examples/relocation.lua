t = {"red", "green", "blue"}
local ids = {100, 107, 121,
             109, 101}
for _, id in ipairs(ids) do
  t[id] = true
end
t[104] = "new"
