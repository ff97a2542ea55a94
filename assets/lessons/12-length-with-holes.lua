local t = {1,2,3,4,5,6,7,8}
t[4] = nil
print("#t", #t)
t[8] = nil
print("#t", #t)
local list = {}
for i = 1, 13 do list[i] = i end
print("#list", #list)
local keyed = {[1]=1, [2]=2,
  [3]=3, [4]=4, [5]=5}
print("#keyed", #keyed)
