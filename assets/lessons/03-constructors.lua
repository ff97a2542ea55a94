local p = {}
p.x = 1
p.y = 2
p.z = 3
local q = {x=1, y=2, z=3}
local list = {"a", "b", "c"}
local keyed = {[1]="a", [2]="b"}
function two() return 1, 2 end
local open = {0, two()}
print("#open", #open)
