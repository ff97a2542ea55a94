local listeners, help = {}
do
  local window = {}
  window.name = "help"
  window.image = ("."):rep(1e5)
  listeners.key = function()
    return window.name
  end
  help = window
end
help = nil
collectgarbage()
print(collectgarbage("count")>99)
listeners.key = nil
collectgarbage()
print(collectgarbage("count")>99)
