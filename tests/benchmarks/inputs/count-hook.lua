debug.sethook(function() end, "", 3)
local t = {}
for i = 1, tonumber(arg[1]) do t[i] = i end
