local Pet = {legs = 4}
local mt = {tail = true}
mt.__index = Pet
local rex = {name = "Rex"}
setmetatable(rex, mt)
print("rex.legs", rex.legs)
print("rex.tail", rex.tail)
local up = {__index = rex}
local pup = setmetatable({}, up)
print("pup.legs", pup.legs)
up.__newindex = rex
pup.name = "Pip"
function mt.__mul(count, dog)
  return count * dog.legs
end
print("3 * rex", 3 * rex)
