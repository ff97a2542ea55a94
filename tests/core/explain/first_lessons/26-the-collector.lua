local gc = collectgarbage
if _VERSION == "Lua 5.5" then
  gc("incremental")
  gc("param", "stepsize", 64)
elseif _VERSION > "Lua 5.3" then
  gc("incremental", 0, 0, 1)
else
  gc("setstepmul", 40)
end
gc() gc("stop")
local kept, weak = {}, {}
setmetatable(weak, {__mode="v"})
local function litter()
  local hen, egg = {}, {}
  hen.lays, egg.from = egg, hen
  weak[1] = hen
  kept[egg] = true
  kept[egg] = nil
end
litter()
repeat
until collectgarbage("step")
print(weak[1])
