local function counter()
  local n = 0
  local function up()
    n = n + 1
  end
  local function get()
    return n
  end
  up()
  return up, get
end
local up, get = counter()
up()
local _, other = counter()
print(get(), other())
