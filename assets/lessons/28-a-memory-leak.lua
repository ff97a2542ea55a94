local listeners, help = {}
do
  local window = {name = "help"}
  local half = ("."):rep(5e4)
  window.image = half .. half
  listeners.quit = function()
    return window.name
  end
  help = window
end
help = nil
collectgarbage()
print(collectgarbage("count")>99)
listeners.quit = nil
collectgarbage()
print(collectgarbage("count")>99)
