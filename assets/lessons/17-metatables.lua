local Animal = {legs = 4}
local Dog = {sound = "woof"}
local rex = {name = "Rex"}
setmetatable(Dog, {__index = Animal})
setmetatable(rex, {__index = Dog})
print(rex.legs)
rex.legs = 3
print(rex.legs, Animal.legs)
local log, proxy = {}, {}
setmetatable(proxy, {__newindex=log})
proxy.x = 1
