local list = {"n","e","s","w"}
for k in pairs(list) do print(k) end
local t = {[1]="n", [2]="e",
           [3]="s", [4]="w"}
for k in pairs(t) do print(k) end
local tag = {id = 1, href = 2,
             lang = 3}
for k in pairs(tag) do end
