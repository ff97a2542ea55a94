local a = ("MOON"):lower()
local b = a .. "light"
local c = b:sub(1, 4)
print("a == c", a == c)
local word = ("send"):sub(2)
local long = b:rep(5)
local twin = b:rep(5)
print("long==twin", long == twin)
local t = {[long] = true}
for i = 1, 3 do
  long = long .. "!"
end
print("#long", #long)
