-- That many coroutines, each waiting one call deep.
local function pace(stride) coroutine.yield() return stride end
local waiting = {}
for i = 1, tonumber(arg[1]) do
    waiting[i] = coroutine.create(function() pace(i) end)
    coroutine.resume(waiting[i])
end
