local a = {"n","e","s","w"}
for k in pairs(a) do print(k) end
local b = {[1]="n", [2]="e",
           [3]="s", [4]="w"}
for k in pairs(b) do print(k) end
local tag = {id = 1, href = 2,
             lang = 3}
for k in pairs(tag) do end
