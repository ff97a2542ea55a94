local t = {1,2,3,4,5,6,7,8}
t[4] = nil
print(#t)
t[8] = nil
print(#t)
local near = {"mon", "tue"}
near[4] = "thu"
print(#near)
local far = {"mon", "tue"}
far[5] = "fri"
print(#far)
