local day, count = 7, 42
local ratio = 0.5
local yes = true
local nothing = nil
local word = "moon"
local list = {}
local same = list
local f = function() end
local builtin = print
local file = io.stdout
local co = coroutine.create(f)
print("same list?", same == list)
