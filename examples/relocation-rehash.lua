-- The animation in the README: key 2 relocates a guest, then key 3 causes a rehash.
local t = {[1] = "a", [4] = "d", [10] = "j"}
t[2] = "b"
t[3] = "c"
