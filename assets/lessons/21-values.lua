local nothing = nil
local yes = true
local count = 42
local ratio = 0.5
local word = "moon"
local list = {}
local same = list
local f = function() end
local builtin = print
local file = io.stdout
local co = coroutine.create(f)
print(same == list)
