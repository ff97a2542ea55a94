local a = {"n","e","s","w"}
local keys = "a:"
for k in pairs(a) do
  keys = keys .. " " .. k
end
print(keys); keys = "b:"
local b = {[1]="n", [2]="e",
           [3]="s", [4]="w"}
for k in pairs(b) do
  keys = keys .. " " .. k
end
print(keys); keys = "tag:"
local tag = {id=1,href=2,lang=3}
for k in pairs(tag) do
  keys = keys .. " " .. k
end
print(keys)
