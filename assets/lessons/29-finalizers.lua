local log = {}
local meta = {}
function meta.__gc(dead)
  log.last = dead.name
end
local file = {name = "a.txt"}
file.buffer = {}
setmetatable(file, meta)
file = nil
collectgarbage()
print("closed", log.last)
collectgarbage()
