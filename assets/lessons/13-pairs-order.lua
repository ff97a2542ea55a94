local a = {"n","e","s","w"}
io.write("a:")
for k in pairs(a) do
  io.write(" ", k)
end
local b = {[1]="n", [2]="e",
           [3]="s", [4]="w"}
io.write("\nb:")
for k in pairs(b) do
  io.write(" ", k)
end
local tag = {id=1,href=2,lang=3}
io.write("\ntag:")
for k in pairs(tag) do
  io.write(" ", k)
end
