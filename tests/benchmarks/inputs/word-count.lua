-- Counts made-up words and sorts them by frequency.
local n = tonumber(arg and arg[1]) or 500000
local counts, words, state = {}, {}, 1
for _ = 1, n do
  state = state * 48271 % 2147483647
  local word = ("%x"):format(state % 160 * (state % 251))
  if not counts[word] then words[#words + 1] = word end
  counts[word] = (counts[word] or 0) + 1
end
table.sort(words, function(a, b) return counts[a] > counts[b] or counts[a] == counts[b] and a < b end)
print(#words, words[1])
