function love.conf(settings)
    for _, module in ipairs({ "window", "graphics", "audio", "sound", "joystick" }) do settings.modules[module] = false end
end
