-- Breadth-first search over a random graph kept as sets of neighbours.
local n = tonumber(arg and arg[1]) or 60000
local edges, state = {}, 1
for node = 1, n do
  local out = {}
  for _ = 1, 5 do
    state = state * 48271 % 2147483647
    out[state % n + 1] = true
  end
  edges[node] = out
end
local distance, queue, head = {0}, {1}, 1
while queue[head] do
  local node = queue[head]
  head = head + 1
  for other in pairs(edges[node]) do
    if not distance[other] then
      distance[other] = distance[node] + 1
      table.insert(queue, other)
    end
  end
end
print(#queue)
