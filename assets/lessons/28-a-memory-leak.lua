local listeners = {}
local function open(name)
  local window = {name = name}
  window.pixels = {1, 2, 3}
  listeners[name] = function()
    return window.name
  end
  return window
end
local help = open("help")
local watch = {help}
setmetatable(watch, {__mode="v"})
help = nil
collectgarbage()
print("alive", watch[1] ~= nil)
listeners.help = nil
collectgarbage()
print("alive", watch[1] ~= nil)
