local farm = {name = "Luna"}
local hen = {}
hen.lays = {hatches = hen}
farm.dog = {home = farm}
local weak = {__mode = "v"}
local seen = {hen}
setmetatable(seen, weak)
hen = nil
collectgarbage()
print("seen[1]", seen[1])
