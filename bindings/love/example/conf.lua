function love.conf(settings)
    settings.window.title = "Troupe in LÖVE"
    settings.window.width, settings.window.height = 960, 540
end
