local old, lost = {}, {}
collectgarbage()
lost = nil
old.child = {}
local brief = {}
brief = nil
collectgarbage("step")
collectgarbage("step")
collectgarbage()
print("child", old.child ~= nil)
