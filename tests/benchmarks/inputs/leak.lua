-- A server that never forgets a session. Each has three tables.
local count = tonumber(... or 600000)
local app = {sessions = {}, settings = {debug = false}}
local function open(id)
  local session = {id = id, user = {name = "user" .. id}, cart = {id}}
  app.sessions[id] = session
  return session
end
for id = 1, count / 3 do open(id) end
local last = app.sessions[#app.sessions].cart
