debug.sethook(function() end, "l")
local t = {}
for i = 1, tonumber(arg[1]) do t[i] = i end
