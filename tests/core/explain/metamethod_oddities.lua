-- Reaches every sentence about metamethods on one version or another.
local function yes() return true end
local function new(fields) return setmetatable({}, fields) end
local all = {__add = yes, __eq = yes, __lt = yes, __unm = yes, __len = yes, __call = yes,
  __close = yes, __index = yes, __newindex = yes}
local a, b, bare = new(all), new({__eq = function() end, __call = new(all)}), new({})
local Class = {}
Class.__index, Class.__newindex = Class, {}
local object = new(Class)
object.x = object.y, bare.y
a.x = a.y
for _, source in ipairs{"return a + 1, 1 + a, -a, #a, a(), a == b, bare == a, a < a",
    "return a <= a", "return bare + 1", "return b()", "local c <close> = a"} do
  pcall((loadstring or load)("local a, b, bare = ... " .. source), a, b, bare)
end
local useless = setmetatable({}, {__index = false, __unm = 5})
pcall(function() return useless.x end) pcall(function() return -useless end)
