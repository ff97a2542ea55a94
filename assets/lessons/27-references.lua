local a = {n = 1, tags = {}}
local b = a
b.n = 2
local n = a.n
n = 3
local copy = {}
copy.n, copy.tags = a.n, a.tags
copy.n = 4
copy.tags[1] = "new"
local function reset(t)
  t = {n = 0}
end
reset(a)
print(a.n, a.tags[1])
