local log = {a = "", b = ""}
for i = 1, tonumber(arg[1]) do log.a = log.a .. i .. " apples\n"; log.b = log.b .. i .. " pears\n" end
