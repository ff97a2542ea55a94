local t = {[8]="a", [16]="b",
           [24]="c"}
t.absent = nil
local c = t[24]
local list = {1,2,3,4,5,6,7,8}
list[8], list[7] = nil, nil
print("#list", #list)
list[4] = nil
print("#list", #list)
local last = list[8]
print("#list", #list)
