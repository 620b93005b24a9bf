-- Twelve training scenarios for the Lua interpreter, and a stand-in for production.
-- Usage: lua work.lua NAME [SEED]. Without a name, it lists the scenarios.
local state = tonumber(arg[2] or 1)

local function below(bound)
  state = state * 48271 % 2147483647
  return state % bound
end

local syllables = { "ka", "lo", "mi", "ren", "tor", "us", "va", "zed" }

local function word()
  local text = syllables[1 + below(8)]
  for _ = 0, below(3) do text = text .. syllables[1 + below(8)] end
  return text
end

local scenarios = {}

function scenarios.calls(size)
  local function fib(n) if n < 2 then return n end return fib(n - 1) + fib(n - 2) end
  for _ = 1, size do fib(14 + below(4)) end
end

function scenarios.closures(size)
  local function counter(step)
    local count = 0
    return function() count = count + step return count end
  end
  for _ = 1, size * 100 do
    local next = counter(below(9))
    next() next()
  end
end

function scenarios.compile(size)
  for _ = 1, size * 4 do
    local name = word()
    assert(load(("local %s = {} for i = 1, %d do if i > 2 then %s[i] = 'x' .. i end end"):format(name, below(9), name)))
  end
end

function scenarios.coroutines(size)
  local producer = coroutine.wrap(function() while true do coroutine.yield(below(100)) end end)
  for _ = 1, size * 200 do producer() end
end

function scenarios.errors(size)
  for _ = 1, size * 100 do pcall(function(n) if n > 3 then error({ code = n }) end end, below(9)) end
end

function scenarios.floats(size)
  for _ = 1, size * 100 do
    local cx, cy, x, y = below(300) / 100 - 2, below(200) / 100 - 1, 0, 0
    for _ = 1, 50 do
      x, y = x * x - y * y + cx, 2 * x * y + cy
      if x * x + y * y > 4 then break end
    end
  end
end

function scenarios.garbage(size)
  local function tree(depth) return depth == 0 and {} or { tree(depth - 1), tree(depth - 1) } end
  for _ = 1, size do tree(6 + below(3)) end
end

function scenarios.maps(size)
  for _ = 1, size do
    local seen, total = {}, 0
    for _ = 1, 100 do local key = word() seen[key] = (seen[key] or 0) + 1 end
    for _, count in pairs(seen) do total = total + count end
  end
end

function scenarios.objects(size)
  local Account = {}
  Account.__index = Account
  function Account:deposit(amount) self.balance = self.balance + amount end
  for _ = 1, size * 10 do
    local account = setmetatable({ balance = 0 }, Account)
    for amount = 1, 20 + below(20) do account:deposit(amount) end
  end
end

function scenarios.patterns(size)
  for _ = 1, size * 10 do
    local line = word() .. " GET /" .. word() .. "/" .. word() .. "?user=" .. word() .. "&page=seven"
    local _, path = line:match("^(%a+) %u+ ([^?]+)")
    for _ in line:gmatch("(%a+)=(%a+)") do end
    path:gsub("/", ".")
  end
end

function scenarios.sieve(size)
  for _ = 1, size do
    local composite, limit = {}, 1000 + below(1000)
    for n = 1, limit do composite[n] = false end
    for n = 2, limit do
      if not composite[n] then for multiple = n * n, limit, n do composite[multiple] = true end end
    end
  end
end

function scenarios.sorting(size)
  for _ = 1, size do
    local list = {}
    for i = 1, 100 do list[i] = below(1000) end
    table.sort(list, function(a, b) return a > b end)
  end
end

-- It parses requests and counts words, as three scenarios do. It also makes checksums, which none does.
local function production()
  scenarios.patterns(500)
  scenarios.maps(250)
  scenarios.objects(100)
  local sum = 0
  for _ = 1, 15000 do sum = bit32.bxor(bit32.lrotate(sum, 5), below(256)) end
end

if arg[1] == "production" then
  production()
elseif arg[1] then
  scenarios[arg[1]](200)
else
  for name in pairs(scenarios) do print(name) end
end
