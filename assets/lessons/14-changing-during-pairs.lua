local t = {a = 1, b = 2}
for k in pairs(t) do t[k]=nil end
local jobs = {todo = true}
print("pcall:", (pcall(function()
  for k in pairs(jobs) do
    jobs[k] = nil
    jobs.done = true
  end
end)))
local u = {[56]=1, [57]=2,
  [61]=3, [112]=4, [168]=5}
local seen = "seen:"
for k in pairs(u) do
  if k == 61 then u[62] = 6 end
  seen = seen .. " " .. k
end
print(seen)
