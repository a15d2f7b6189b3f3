-- The work of garbage.troupe, with as many records as make 100 MiB in Lua. Prints the longest and the mean frame.
collectgarbage("incremental")
local function record(i) return { name = "record " .. i, score = i, tags = { i, i + 1 } } end
local shelves = {}
while collectgarbage("count") < 100 * 1024 do
    local records = {}
    for i = 1, 900 do records[i] = record(#shelves * 900 + i) end
    shelves[#shelves + 1] = records
end
local frames, made, longest, total = tonumber(arg[1]), 0, 0, 0
for _ = 1, frames do
    local start = os.clock()
    for i = 0, 999 do
        made = made + 1
        local fresh = record(made)
        if i % 100 == 0 then shelves[made * 7 % #shelves + 1][made % 899 + 1] = fresh end
    end
    local took = os.clock() - start
    longest, total = math.max(longest, took), total + took
end
print(longest, total / frames)
