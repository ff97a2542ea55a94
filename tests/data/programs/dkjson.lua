-- A real library at work: dkjson encodes a large document and decodes it again.
package.path = package.path .. ";/usr/share/lua/5.4/?.lua"
local json = require("dkjson")
local records = {}
for i = 1, tonumber(arg and arg[1]) or 2000 do
  records[i] = {id = i, name = "user " .. i, score = i / 8, active = i % 3 == 0,
    tags = {"a" .. i % 7, "b" .. i % 11}, address = {city = "city " .. i % 50, zip = 10000 + i}}
end
local order = {"id", "name", "score", "active", "tags", "address", "city", "zip"}
local text = json.encode(records, {keyorder = order})
local decoded = assert(json.decode(text))
local sum = 0
for i = 1, #text do sum = (sum * 31 + text:byte(i)) % 1000003 end
print(#text, sum, #decoded, decoded[#decoded].address.city, json.encode(decoded, {keyorder = order}) == text)
