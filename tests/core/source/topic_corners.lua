-- A value of every kind, and strings that make their table grow.
local nothing, truth, whole, real, text = nil, true, 1, 1.5, "moon"
local list, closure, light, upvalued = {}, function() end, print, ("a"):gmatch(".")
local file, thread = io.stdout, coroutine.create(closure)
local pointer = debug.upvalueid and debug.upvalueid(function() return text end, 1)
package.preload.loading = function() local sentinel = package.loaded.loading return 1 end
require "loading"
for i = 1, 600 do list[i] = text .. i end
