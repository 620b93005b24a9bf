-- Usage: work.lua SEED MIX. Mix 1 leans to tables and calls, and mix 2 to strings and floats.
local seed, mix = tonumber(arg[1]), tonumber(arg[2])
local function random(n)
  seed = (seed * 1103515245 + 12345) % 2147483648
  return seed // 65536 % n + 1
end

local function tree(depth)
  return depth == 0 and {} or { tree(depth - 1), tree(depth - 1) }
end
local function size(node)
  return node[1] and 1 + size(node[1]) + size(node[2]) or 1
end

local Account = {}
Account.__index = Account
function Account:add(amount)
  self.balance = self.balance + amount
end

local jobs = {
  function() return size(tree(8 + random(3))) end,
  function()
    local list = {}
    for i = 1, 600 do list[i] = random(10000) end
    table.sort(list, function(a, b) return a > b end)
    return list[1]
  end,
  function()
    local accounts, total = {}, 0
    for _ = 1, 1500 do
      local id = random(200)
      accounts[id * 7] = accounts[id * 7] or setmetatable({ balance = 0 }, Account)
      accounts[id * 7]:add(id)
    end
    for _, account in pairs(accounts) do total = total + account.balance end
    return total
  end,
  function()
    local numbers = coroutine.wrap(function() for i = 1, 300 do coroutine.yield(i) end end)
    local total = 0
    for i in numbers do total = total + (pcall(function() assert(i % 9 > 0) end) and i or 0) end
    return total
  end,
  function()
    local words, seen = {}, {}
    for i = 1, 300 do words[i] = string.format("%s%d", ("ab"):rep(random(5)), random(50)) end
    local text = table.concat(words, " "):gsub("%d+", function(n) return n + 1 end)
    for word in text:gmatch("%a+%d") do seen[word] = (seen[word] or 0) + 1 end
    return #text
  end,
  function()
    local x, v = random(9) / 10, 0.0
    for _ = 1, 4000 do
      v = v - x * 0.01 / math.sqrt(1 + x * x)
      x = x + v * 0.01
    end
    return x < 0 and 1 or 2
  end,
  function()
    local terms = {}
    for i = 1, 80 do terms[i] = ("if a > %d then a = a - %d else a = a * 2 end"):format(random(99), i) end
    return load("local a = ... " .. table.concat(terms, " ") .. " return a")(random(50))
  end,
}

local menu = mix == 1 and { 1, 1, 2, 2, 3, 3, 4, 5, 6, 7 } or { 1, 2, 3, 4, 5, 5, 5, 5, 6, 6, 6, 7, 7 }
local total = 0
for round = 1, 260 do total = total + jobs[menu[round % #menu + 1]]() end
print(total)
