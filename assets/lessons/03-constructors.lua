local slow = {}
slow.x = 1
slow.y = 2
slow.z = 3
local fast = {x=1, y=2, z=3}
local list = {"a", "b", "c"}
local keyed = {[1]="a", [2]="b"}
function two() return 1, 2 end
local open = {0, two()}
print(#open)
