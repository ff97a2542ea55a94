-- Three more libraries at work. Debian installs them only for some versions.
local series = _VERSION < "Lua 5.3" and "5.1" or "5.3"
package.path = package.path .. ";/usr/share/lua/" .. series .. "/?.lua;/usr/share/lua/5.1/?.lua"
local inspect, msgpack = require("inspect"), require("MessagePack")
local tree = {}
local size = tonumber(arg[1])
for i = 1, size do tree["node" .. i] = {i, i + 0.5, {name = "n" .. i, [i] = true}} end
tree.self = tree
print(#inspect(tree))
tree.self = nil
print(inspect(msgpack.unpack(msgpack.pack(tree))) == inspect(tree))

-- markdown is written for 5.1's environments.
if setfenv then
  local page = ("# Title\n\n* *one*\n* **two** and [a link](a.html)\n\n> quoted `code`\n\n"):rep(size / 5)
  print(#require("markdown")(page))
end
