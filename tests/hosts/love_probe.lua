
-- Appended to the example: plays it at speed by its own keys, and prints each text that it has drawn.
local update, draw = love.update, love.draw
function love.errorhandler(message)
    io.stderr:write(debug.traceback(message), "\n")
    os.exit(1)
end
function love.update() update(0.5) end
function love.draw()
    draw()
    if said then print(said.text) end
    love.keypressed(options and "1" or "space")
    if world:getState() == "ended" then love.event.quit() end
end
