--- Troupe for LÖVE, or any LuaJIT. docs/hosts.md is the manual, and troupe.h documents each call in full.
--
--     local world = troupe.newWorld(troupe.newStory("story.troupe"))
--     world:on("line", function(event) text = event.text end)
--     function love.update(dt) world:update(dt) end
--
-- Times are in seconds and options count from 1. A failure is an error, so pcall what may fail, such as a load.
local ffi = require("ffi")

ffi.cdef([[
typedef struct TroupeValue {
    int32_t type; double number; const char* text; size_t length; const struct TroupeValue* items; const char* key;
} TroupeValue;
typedef struct { const char* name; const char* text; size_t length; } TroupeSource;
typedef struct {
    uint32_t size, flags; uint64_t seed; const char *locale, *player_gender; uint64_t heap_bytes;
    uint32_t fibers, call_depth;
} TroupeWorldDef;
typedef struct {
    uint32_t size; int32_t kind; int64_t time; uint32_t ticket; int32_t again; const char *name, *who, *text;
    size_t length; const TroupeValue* items; size_t count; const TroupeValue* fields;
} TroupeEvent;
typedef struct {
    uint32_t size; int32_t mouth; const char *name, *set, *pose, *mood, *gesture;
    double x, y, z, facing, height, pose_time, jaw, blink; int32_t present, walking, speaking;
} TroupeActor;
typedef struct {
    uint32_t size, flags; int32_t width, height; double text_scale, pointer_x, pointer_y; const char* typed;
    size_t scroll;
} TroupeViewDef;
typedef struct {
    uint32_t size; int32_t role; uint32_t id; int32_t x, y, width, height; const uint8_t* pixels;
} TroupeImage;
typedef struct { uint32_t size, count; const char** names; const int32_t* parents; const double* matrices; } TroupePose;
typedef struct { uint32_t size; int32_t width, height, option; const TroupeImage** images; size_t count; } TroupeFrame;

const char* troupe_error(const void*);
int32_t troupe_engine_create(void**);
void troupe_engine_destroy(void*);
int32_t troupe_story_create(void*, const char*, const void*, size_t, void**);
int32_t troupe_story_compile(void*, const TroupeSource*, size_t, void**);
int32_t troupe_story_info(void*, const TroupeValue**);
int32_t troupe_story_sound(void*, const char*, const void**, size_t*);
int32_t troupe_world_create(void*, const void*, const TroupeWorldDef*, void**);
int32_t troupe_start(void*, const char*);
int32_t troupe_advance(void*, double, uint32_t);
int32_t troupe_state(void*);
int32_t troupe_time(void*, int64_t*);
int32_t troupe_hash(void*, uint64_t*);
int32_t troupe_poll(void*, const TroupeEvent**);
int32_t troupe_finish(void*, uint32_t, const TroupeValue*);
int32_t troupe_choose(void*, int32_t);
int32_t troupe_type(void*, const char*, size_t);
int32_t troupe_key(void*, const char*);
int32_t troupe_click(void*, const char*, double, double);
int32_t troupe_hover(void*, const char*, double, double);
int32_t troupe_locale(void*, const char*);
int32_t troupe_move(void*, const char*, double, double, double, double);
int32_t troupe_get(void*, const char*, const TroupeValue**);
int32_t troupe_set(void*, const char*, const TroupeValue*);
int32_t troupe_call(void*, const char*, const TroupeValue*, const TroupeValue**);
int32_t troupe_send(void*, const char*, const char*, const TroupeValue*);
int32_t troupe_save(void*, const void**, size_t*);
int32_t troupe_load(void*, const void*, size_t);
int32_t troupe_snapshot(void*, const void**, size_t*);
int32_t troupe_restore(void*, const void*, size_t);
int32_t troupe_save_persistent(void*, const void**, size_t*);
int32_t troupe_load_persistent(void*, const void*, size_t);
int32_t troupe_reload(void*, const void*);
int32_t troupe_actor(void*, const char*, const TroupeActor**);
int32_t troupe_actors(void*, const TroupeActor***, size_t*);
int32_t troupe_pose(void*, const char*, const TroupePose**);
int32_t troupe_draw(void*, const TroupeViewDef*, const TroupeFrame**);
]])

local troupe = {
    --- Stands for null inside a list or a map, where nil cannot.
    null = setmetatable({}, { __tostring = function() return "null" end }),
    --- A command's handler returns this to keep the ticket, and finishes it later.
    later = {},
    --- What world:call gives for a function that is waiting. A "return" event follows.
    pending = {},
}

--- TROUPE_LIBRARY, else one beside the game, else the system's.
local function loadLibrary()
    local named = os.getenv("TROUPE_LIBRARY")
    if named and named ~= "" then return ffi.load(named) end
    local files = love and love.filesystem
    local folders = files and { files.getSource() .. "/", files.getSourceBaseDirectory() .. "/", "" } or { "" }
    for _, folder in ipairs(folders) do
        for _, name in ipairs({ "libtroupe-present.so.0", "libtroupe.so.0" }) do
            local found, library = pcall(ffi.load, folder .. name)
            if found then return library end
        end
    end
    error("cannot load libtroupe-present.so.0 or libtroupe.so.0: put one beside the game, or install Troupe")
end
local C = loadLibrary()

-- Values.

local NULL, BOOLEAN, NUMBER, TEXT, LIST, MAP = 0, 1, 2, 3, 4, 5
local DEEPEST = 64

local function fromStory(value)
    if value.type == NULL then return troupe.null end
    if value.type == BOOLEAN then return value.number ~= 0 end
    if value.type == NUMBER then return value.number end
    if value.type == TEXT then return ffi.string(value.text, value.length) end
    local made = {}
    for i = 0, tonumber(value.length) - 1 do
        made[value.type == MAP and ffi.string(value.items[i].key) or i + 1] = fromStory(value.items[i])
    end
    return made
end

local function orNil(value)
    if value ~= troupe.null then return value end
end

--- `kept` holds what the value points at, for as long as the call.
local function fill(into, value, kept, depth)
    local kind = type(value)
    if value == nil or value == troupe.null then return end
    if kind == "boolean" then
        into.type, into.number = BOOLEAN, value and 1 or 0
    elseif kind == "number" then
        into.type, into.number = NUMBER, value
    elseif kind == "string" then
        into.type, into.text, into.length = TEXT, value, #value
        kept[#kept + 1] = value
    elseif kind == "table" then
        assert(depth <= DEEPEST, "a value is more than 64 deep")
        local keys, named = {}, 0
        for key in pairs(value) do
            keys[#keys + 1] = key
            if type(key) == "string" then named = named + 1 end
        end
        assert(named == #keys or named == 0 and #value == #keys, "a table must be a list, or have only string keys")
        -- A story's maps keep their order, and that of `pairs` changes from run to run.
        table.sort(keys)
        local items = ffi.new("TroupeValue[?]", #keys)
        kept[#kept + 1] = { items, keys }
        into.type, into.items, into.length = named > 0 and MAP or LIST, items, #keys
        for i, key in ipairs(keys) do
            fill(items[i - 1], value[key], kept, depth + 1)
            if named > 0 then items[i - 1].key = key end
        end
    else
        error("a story cannot hold a " .. kind, 0)
    end
end

local function listOf(...)
    local list = { ... }
    for i = 1, select("#", ...) do
        if list[i] == nil then list[i] = troupe.null end
    end
    return list
end

--- A character or other declared thing, as a value to give to the story.
function troupe.thing(name) return { ["$thing"] = name } end

-- Handles. Each has an engine to itself, so that they can be collected in any order.

local function check(status, handle)
    if status < 0 then error(ffi.string(C.troupe_error(handle)), 0) end
    return status
end

local function create(class, make)
    local made = ffi.new("void*[1]")
    assert(C.troupe_engine_create(made) == 0, "out of memory")
    local engine = ffi.gc(made[0], C.troupe_engine_destroy)
    check(make(engine, made), engine)
    return setmetatable({ engine = engine, handle = made[0] }, class)
end

local function release(self)
    if self.engine then C.troupe_engine_destroy(ffi.gc(self.engine, nil)) end
    self.engine, self.handle = nil, nil
end

local function invoke(self, name, ...) return check(C[name](self.handle, ...), self.handle) end

local function give(self, value)
    local root = ffi.new("TroupeValue")
    self.given = { root }
    fill(root, value, self.given, 1)
    return root
end

local out = {
    value = ffi.new("const TroupeValue*[1]"),
    event = ffi.new("const TroupeEvent*[1]"),
    actor = ffi.new("const TroupeActor*[1]"),
    actors = ffi.new("const TroupeActor**[1]"),
    pose = ffi.new("const TroupePose*[1]"),
    frame = ffi.new("const TroupeFrame*[1]"),
    bytes = ffi.new("const void*[1]"),
    size = ffi.new("size_t[1]"),
    time = ffi.new("int64_t[1]"),
    hash = ffi.new("uint64_t[1]"),
}

-- Stories.

local Story = { release = release }
Story.__index = Story

--- From the bytes of a pack, or the source of a script.
function troupe.compile(contents, name)
    return create(Story, function(engine, made)
        return C.troupe_story_create(engine, name, contents, #contents, made)
    end)
end

local function readFile(name)
    if love and love.filesystem then return (assert(love.filesystem.read(name))) end
    local file = assert(io.open(name, "rb"))
    local contents = file:read("*a")
    file:close()
    return contents
end

--- From a pack or a script in the game's folder. Name any scripts that it imports after it.
function troupe.newStory(main, ...)
    if not ... then return troupe.compile(readFile(main), main) end
    local names, texts = { main, ... }, {}
    local sources = ffi.new("TroupeSource[?]", #names)
    for i, name in ipairs(names) do
        texts[i] = readFile(name)
        sources[i - 1] = { name, texts[i], #texts[i] }
    end
    return create(Story, function(engine, made) return C.troupe_story_compile(engine, sources, #texts, made) end)
end

function Story:getInfo()
    invoke(self, "troupe_story_info", out.value)
    return fromStory(out.value[0])
end

--- A sound of the pack, such as a line's `fields.voice`, as a LÖVE Source.
function Story:newSource(name)
    invoke(self, "troupe_story_sound", name, out.bytes, out.size)
    return love.audio.newSource(love.filesystem.newFileData(ffi.string(out.bytes[0], out.size[0]), name), "static")
end

-- Worlds.

local World = { release = release }
World.__index = World

--- `options` may have seed, locale, playerGender, takeLines, takeWalks, clickToAdvance, heapBytes, fibers, callDepth.
function troupe.newWorld(story, options)
    options = options or {}
    local flags = (options.takeLines and 1 or 0) + (options.takeWalks and 2 or 0) + (options.clickToAdvance and 8 or 0)
    local def = ffi.new("TroupeWorldDef", ffi.sizeof("TroupeWorldDef"), flags, options.seed or 0, options.locale,
        options.playerGender, options.heapBytes or 0, options.fibers or 0, options.callDepth or 0)
    local world = create(World, function(engine, made)
        return C.troupe_world_create(engine, story.handle, def, made)
    end)
    world.handlers, world.commands, world.textures = {}, {}, {}
    return world
end

--- In the order of TroupeEventKind. Any other event goes by its name in the trace.
local KINDS = { "line", "lineEnd", "choice", "input", "answered", "command", "commandEnd", "walk", "walkEnd", "cancel",
    "return", "loaded", "print", "error", "end" }

--- The handler is given a table of kind, time, ticket, again, who, text, items and fields.
function World:on(kind, handler) self.handlers[kind] = handler end

--- Carries out a command such as "door.open". The handler is given the event and then the arguments. What it returns
--- finishes the command, unless that is troupe.later.
function World:command(name, handler) self.commands[name] = handler end

local function eventOf(raw)
    local items = {}
    for i = 1, tonumber(raw.count) do items[i] = fromStory(raw.items[i - 1]) end
    local name = ffi.string(raw.name)
    return {
        kind = KINDS[raw.kind] or name == "command" and "engineCommand" or name,
        time = tonumber(raw.time) / 1000,
        ticket = raw.ticket,
        again = raw.again ~= 0,
        who = ffi.string(raw.who),
        text = ffi.string(raw.text, raw.length),
        items = items,
        fields = fromStory(raw.fields),
    }
end

local function dispatch(self, event)
    local command = event.kind == "command" and self.commands[event.who .. "." .. event.text]
    if command then
        local arguments = {}
        for i, item in ipairs(event.items) do arguments[i] = orNil(item) end
        local result = command(event, unpack(arguments, 1, #event.items))
        if result ~= troupe.later then self:finish(event.ticket, result) end
    elseif self.handlers[event.kind] then
        self.handlers[event.kind](event)
    elseif event.kind == "command" then
        self:finish(event.ticket)
    elseif event.kind == "error" then
        error(event.text .. "\n\t" .. table.concat(event.items, "\n\t"), 0)
    end
end

--- Lets time pass and calls the handlers. With no handler, a command finishes at once and an "error" is raised.
function World:update(dt, budget)
    invoke(self, "troupe_advance", dt * 1000, budget or 0)
    while self.handle and invoke(self, "troupe_poll", out.event) == 0 do dispatch(self, eventOf(out.event[0])) end
end

function World:start(scene) invoke(self, "troupe_start", scene) end
function World:finish(ticket, value) invoke(self, "troupe_finish", ticket, give(self, value)) end
--- 0 cancels.
function World:choose(option) invoke(self, "troupe_choose", option - 1) end
function World:type(text) invoke(self, "troupe_type", text, #text) end
function World:key(name) invoke(self, "troupe_key", name) end
function World:setLocale(locale) invoke(self, "troupe_locale", locale) end
function World:move(actor, x, y, z, facing) invoke(self, "troupe_move", actor, x, y, z, facing or 0) end
function World:set(name, value) invoke(self, "troupe_set", name, give(self, value)) end
function World:send(thing, event, ...) invoke(self, "troupe_send", thing, event, give(self, listOf(...))) end
function World:reload(story) invoke(self, "troupe_reload", story.handle) end

-- click and hover take a thing's name, or x and y.
for _, name in ipairs({ "click", "hover" }) do
    World[name] = function(self, x, y) invoke(self, "troupe_" .. name, not y and x or nil, y and x or 0, y or 0) end
end

-- save, snapshot and savePersistent give a string, which load, restore and loadPersistent take.
for method, name in pairs({ save = "save", snapshot = "snapshot", savePersistent = "save_persistent" }) do
    World[method] = function(self)
        invoke(self, "troupe_" .. name, out.bytes, out.size)
        return ffi.string(out.bytes[0], out.size[0])
    end
end
for method, name in pairs({ load = "load", restore = "restore", loadPersistent = "load_persistent" }) do
    World[method] = function(self, saved)
        assert(type(saved) == "string", method .. " takes a string")
        invoke(self, "troupe_" .. name, saved, #saved)
    end
end

function World:get(name)
    invoke(self, "troupe_get", name, out.value)
    return orNil(fromStory(out.value[0]))
end

function World:call(name, ...)
    if invoke(self, "troupe_call", name, give(self, listOf(...)), out.value) ~= 0 then return troupe.pending end
    return orNil(fromStory(out.value[0]))
end

local STATES = { [0] = "running", "busy", "asking", "idle", "ended" }
function World:getState() return STATES[invoke(self, "troupe_state")] end

function World:getTime()
    invoke(self, "troupe_time", out.time)
    return tonumber(out.time[0]) / 1000
end

--- In decimal, as it is too large for a number.
function World:getHash()
    invoke(self, "troupe_hash", out.hash)
    return tostring(out.hash[0]):match("%d+")
end

local function actorOf(raw)
    local actor = { mouth = string.char(raw.mouth), poseTime = raw.pose_time / 1000 }
    for _, key in ipairs({ "name", "set", "pose", "mood", "gesture" }) do actor[key] = ffi.string(raw[key]) end
    for _, key in ipairs({ "x", "y", "z", "facing", "height", "jaw", "blink" }) do actor[key] = raw[key] end
    for _, key in ipairs({ "present", "walking", "speaking" }) do actor[key] = raw[key] ~= 0 end
    return actor
end

function World:getActor(name)
    invoke(self, "troupe_actor", name, out.actor)
    return actorOf(out.actor[0])
end

function World:getActors()
    invoke(self, "troupe_actors", out.actors, out.size)
    local all = {}
    for i = 1, tonumber(out.size[0]) do all[i] = actorOf(out.actors[0][i - 1]) end
    return all
end

--- For each part of an actor's model: its name, the index of its parent (0 for none), and three rows of four.
function World:getPose(actor)
    invoke(self, "troupe_pose", actor, out.pose)
    local pose, parts = out.pose[0], {}
    for i = 0, pose.count - 1 do
        local matrix = {}
        for k = 1, 12 do matrix[k] = pose.matrices[12 * i + k - 1] end
        parts[i + 1] = { name = ffi.string(pose.names[i]), parent = pose.parents[i] + 1, matrix = matrix }
    end
    return parts
end

--- Draws the stage, and gives the option that is under the pointer, if any. This needs libtroupe-present.
--- `options` may have width, height, textScale, pointerX, pointerY, typed, scroll, and dialogue = false.
function World:draw(options)
    options = options or {}
    local DRAW_LIST, NO_DIALOGUE = 1, 2
    local view = ffi.new("TroupeViewDef", ffi.sizeof("TroupeViewDef"),
        DRAW_LIST + (options.dialogue == false and NO_DIALOGUE or 0), options.width or love.graphics.getWidth(),
        options.height or love.graphics.getHeight(), options.textScale or 0, options.pointerX or 0,
        options.pointerY or 0, options.typed, options.scroll or 0)
    invoke(self, "troupe_draw", view, out.frame)
    local frame, old, shown = out.frame[0], self.textures, {}
    for i = 0, tonumber(frame.count) - 1 do
        local image = frame.images[i]
        if not old[image.id] then
            local pixels = love.image.newImageData(image.width, image.height)
            ffi.copy(pixels:getFFIPointer(), image.pixels, pixels:getSize())
            old[image.id] = love.graphics.newImage(pixels)
            pixels:release()
        end
        shown[image.id], old[image.id] = old[image.id], nil
        love.graphics.draw(shown[image.id], image.x, image.y)
    end
    for _, texture in pairs(old) do texture:release() end
    self.textures = shown
    if frame.option >= 0 then return frame.option + 1 end
end

return troupe
