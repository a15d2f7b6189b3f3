-- README.md's protocol in LÖVE. The mode `check` tries the rest of the binding.
local troupe = require("troupe")

local world, mode, file, door
local frames = 0

local function read(path) return assert(io.open(path, "rb")):read("*a") end

function love.errorhandler(message)
    io.stderr:write(debug.traceback(message), "\n")
    os.exit(1)
end

local function check()
    local story = troupe.compile([[
        character Mara { name: "Quill" }
        let bag = 0
        function nameOf(who, none) { return [who.name, none] }
        on ping(n) { print n }
        Mara.place([0, 0, 0])
        Mara.walkTo([2, 0, 0])
        print input("Name?")]])
    assert(story:getInfo().characters[1] == "Mara")
    local tried, printed, walk = troupe.newWorld(story, { takeWalks = true }), {}, nil
    story:release()
    tried:on("walk", function(event) walk = event end)
    tried:on("print", function(event) printed[#printed + 1] = event.text end)
    tried:update(1)
    assert(walk.items[2][1] == 2 and tried:getState() == "idle" and tried:getTime() == 1)
    tried:set("bag", { list = { 1, troupe.null, "é\0" }, flag = false })
    collectgarbage()
    assert(tried:get("bag").list[3] == "é\0" and tried:get("bag").flag == false)
    local named = tried:call("nameOf", troupe.thing("Mara"), nil)
    assert(named[1] == "Quill" and named[2] == troupe.null)
    tried:move("Mara", 1, 0, 0.5)
    assert(tried:getActors()[1].z == 0.5 and tried:getActor("Mara").walking)
    tried:restore(tried:snapshot())
    tried:click("Mara")
    tried:hover(1, 2)
    tried:send(nil, "ping", 3)
    tried:finish(walk.ticket)
    tried:type("Zoë")
    tried:update(0)
    assert(table.concat(printed, " ") == "3 Zoë")
    assert(select(2, pcall(tried.finish, tried, walk.ticket)):find("not open"))
    assert(not pcall(tried.set, tried, "bag", { 1, x = 2 }))
    assert(#tried:getPose("Mara") == 0)
    tried:release()
    assert(select(2, pcall(tried.update, tried, 1)):find("null"))
    print("checked")
end

function love.load(arguments)
    mode, file = arguments[2], arguments[3]
    if mode == "check" then
        check()
        return love.event.quit()
    end
    world = troupe.newWorld(troupe.compile(read(arguments[1])), { seed = 7 })
    if mode == "load" then world:load(read(file)) end
    world:on("line", function(event) print(event.who .. ": " .. event.text) end)
    world:on("print", function(event) print(event.text) end)
    world:on("choice", function(event) world:choose(#event.items) end)
    world:on("end", function()
        print("hash " .. world:getHash())
        love.event.quit()
    end)
    world:command("dice.roll", function(_, sides) return sides - 1 end)
    world:command("door.open", function(event, _, label)
        door, frames = event.ticket, event.again and 10 or 25
        if not event.again then print("(" .. label .. ")") end
        return troupe.later
    end)
end

function love.update()
    world:update(0.02)
    frames = frames - 1
    if frames == 0 then world:finish(door, { creaks = { 1, 2.5, true }, by = "Zoë" }) end
    if frames == 10 and mode == "save" then
        local out = assert(io.open(file, "wb"))
        out:write(world:save())
        out:close()
        love.event.quit()
    end
end
