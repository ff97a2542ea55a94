local Pet = {legs = 4}
local Dog = {sound = "woof"}
local rex = {name = "Rex"}
setmetatable(Dog, {__index=Pet})
setmetatable(rex, {__index=Dog})
print("rex.legs", rex.legs)
rex.legs = 3
print("rex.legs", rex.legs)
print("Pet.legs", Pet.legs)
local log, p = {}, {}
setmetatable(p,{__newindex=log})
p.x = 1
