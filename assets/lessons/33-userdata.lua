local cdemo = require("cdemo")
local v = cdemo.vector(3, 4)
local same = v
local pointer = v:address()
same:scale(2)
print("v", tostring(v))
v, same = nil, nil
collectgarbage()
print("gc", cdemo.finalized())
collectgarbage()
print(type(pointer))
