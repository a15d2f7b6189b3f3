-- Troupe draws the stage, and the game draws its own text box and lights its own lamp. Run it with `love .`
local troupe = require("troupe")

local world = troupe.newWorld(troupe.newStory("story.troupe"), { takeLines = true })
local font = love.graphics.newFont(22)
local said, options, lamp
local light = 0

world:on("line", function(event) said = event end)
world:on("choice", function(event) said, options = event, event.items end)
world:on("lineEnd", function() said = nil end)
world:on("answered", function() said, options = nil, nil end)
world:command("lamp.light", function(event, seconds)
    lamp = { ticket = event.ticket, seconds = seconds }
    return troupe.later
end)

function love.update(dt)
    world:update(dt)
    if not lamp then return end
    light = math.min(1, light + dt / lamp.seconds)
    if light == 1 then
        world:finish(lamp.ticket)
        lamp = nil
    end
end

function love.keypressed(key)
    if options then
        if options[tonumber(key)] then world:choose(tonumber(key)) end
    elseif said and key == "space" then
        world:finish(said.ticket)
    else
        return
    end
    world:update(0)
end

function love.draw()
    local graphics = love.graphics
    graphics.setColor(0.7 + 0.3 * light, 0.72 + 0.28 * light, 0.9 + 0.1 * light)
    world:draw({ dialogue = false })
    if not said then return end
    graphics.setFont(font)
    graphics.setColor(0.07, 0.06, 0.14, 0.88)
    graphics.rectangle("fill", 60, 400, 840, 120, 12)
    graphics.setColor(1, 0.8, 0.45)
    graphics.print(options and said.text or said.who, 84, 414)
    graphics.setColor(1, 1, 1)
    for i, text in ipairs(options or { said.text }) do
        graphics.printf(options and i .. ".  " .. text or text, 84, 418 + 30 * i, 792)
    end
    graphics.setColor(1, 1, 1, 0.45)
    graphics.printf(options and "1 or 2" or "Space", 84, 480, 792, "right")
end
