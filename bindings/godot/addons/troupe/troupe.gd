# Plays a Troupe story, and signals what happens in it. docs/hosts.md is the manual.
# Times are in seconds. A method that fails logs why, keeps that in `last_error`, and gives FAILED or null.
class_name Troupe
extends Node

# `event` is a dictionary of kind, name, time, ticket, again, who, text, items and fields.
signal line_started(who, text, event)
signal line_ended(event)
signal choice_offered(question, options, event)
signal input_requested(prompt, event)
signal answered(event)
# Finish `event.ticket`, at once or later. With nothing connected, commands finish at once.
signal command_started(command, arguments, event)
signal command_ended(command)
signal walk_started(who, route, event)
signal walk_ended(who)
signal ticket_cancelled(ticket)
signal function_returned(function, value)
# Forget what you show and the tickets that you hold. Those that are open follow, marked `again`.
signal loaded(notes)
signal printed(text)
signal script_failed(message, stack)
signal ended(exit)
# Every event, before its own signal.
signal event_raised(event)

enum State { RUNNING, BUSY, ASKING, IDLE, ENDED }
enum Kind {
	OTHER, LINE, LINE_END, CHOICE, INPUT, ANSWERED, COMMAND, COMMAND_END, WALK, WALK_END, CANCEL, RETURN, LOADED, PRINT,
	ERROR, END
}

# A pack, or the main script. It opens when the node is ready.
export(String, FILE, "*.troupack,*.troupe") var story := ""
# The scripts that the main one imports. A pack needs none.
export(Array, String, FILE, "*.troupe") var imports := []
export var random_seed := 0
export var locale := "" setget set_locale
export var player_gender := ""
# Lines and walks have tickets, and last until you finish them.
export var take_lines := false
export var take_walks := false
# Advances with each frame. Otherwise, call `advance` yourself.
export var playing := true

var last_error := ""

var _native = preload("native.gdns").new()
var _is_open := false


func _ready() -> void:
	if story != "" and not _is_open:
		open(story)


func _process(delta: float) -> void:
	if playing and _is_open:
		advance(delta)


# Starts a new playthrough, with the node's settings as they now are.
func open(path: String) -> int:
	var files := _read(path)
	var flags := int(take_lines) | int(take_walks) << 1
	if files.empty() or _do("open", [files, flags, random_seed, locale, player_gender]) != OK:
		return FAILED
	story = path
	_is_open = true
	return OK


# Reads the story's files again, and keeps the place.
func reload() -> int:
	var files := _read(story)
	return FAILED if files.empty() else _do("reload", [files])


func start(scene := "") -> int:
	return _do("start", [scene])


func advance(seconds: float, budget := 0) -> void:
	if _do("advance", [seconds * 1000, budget]) != OK:
		return
	var event = _ask("poll")
	while event != null:
		_announce(event)
		event = _ask("poll")


func finish(ticket: int, value = null) -> int:
	return _do("finish", [ticket, value])


# Counted from 0. -1 cancels.
func choose(option: int) -> int:
	return _do("choose", [option])


func type_text(text: String) -> int:
	return _do("type", [text])


func press_key(key: String) -> int:
	return _do("key", [key])


func click(thing: String) -> int:
	return _do("click", [thing])


func hover(thing: String) -> int:
	return _do("hover", [thing])


func set_locale(value: String) -> void:
	if not _is_open or _do("locale", [value]) == OK:
		locale = value


func move_actor(actor: String, position: Vector3, facing := 0.0) -> int:
	return _do("move", [actor, position.x, position.y, position.z, facing])


func get_variable(variable: String):
	return _ask("get_variable", [variable])


func set_variable(variable: String, value) -> int:
	return _do("set_variable", [variable, value])


# A function that waits gives null, and `function_returned` follows.
func call_function(function: String, arguments := []):
	return _ask("call_function", [function, arguments])


# Raises an event on a thing, or at the top level when `thing` is "".
func send(thing: String, event: String, arguments := []) -> int:
	return _do("send", [thing, event, arguments])


# These three give a PoolByteArray, which the next three take.
func save_state():
	return _ask("save")


func snapshot():
	return _ask("snapshot")


func save_persistent():
	return _ask("save_persistent")


func load_state(saved: PoolByteArray) -> int:
	return _do("load", [saved])


func restore(saved: PoolByteArray) -> int:
	return _do("restore", [saved])


func load_persistent(saved: PoolByteArray) -> int:
	return _do("load_persistent", [saved])


# A dictionary with the fields of TroupeActor, and its `position`.
func get_actor(actor: String):
	return _placed(_ask("actor", [actor]))


func get_actors() -> Array:
	var actors: Array = _ask("actors") if _is_open else []
	for actor in actors:
		_placed(actor)
	return actors


# The Transform of each part of an actor's model in the set, by the part's name.
func get_pose(actor: String):
	var parts = _ask("pose", [actor])
	for part in parts if parts else []:
		var m: Array = parts[part]
		parts[part] = Transform(
			Vector3(m[0], m[4], m[8]), Vector3(m[1], m[5], m[9]), Vector3(m[2], m[6], m[10]), Vector3(m[3], m[7], m[11])
		)
	return parts


func get_state():
	return _ask("state")


func get_time():
	return _ask("time")


func get_hash():
	return _ask("hash")


func get_info():
	return _ask("info")


# The bytes of a sound file in the pack, such as a line's `fields.voice`.
func get_sound(sound: String):
	return _ask("sound", [sound])


func _announce(event: Dictionary) -> void:
	emit_signal("event_raised", event)
	match event.kind:
		Kind.LINE:
			emit_signal("line_started", event.who, event.text, event)
		Kind.LINE_END:
			emit_signal("line_ended", event)
		Kind.CHOICE:
			emit_signal("choice_offered", event.text, event.items, event)
		Kind.INPUT:
			emit_signal("input_requested", event.text, event)
		Kind.ANSWERED:
			emit_signal("answered", event)
		Kind.COMMAND:
			if get_signal_connection_list("command_started").empty():
				finish(event.ticket)
			else:
				emit_signal("command_started", event.who + "." + event.text, event.items, event)
		Kind.COMMAND_END:
			emit_signal("command_ended", event.who + "." + event.text)
		Kind.WALK:
			var route := PoolVector3Array()
			for point in event.items:
				route.append(Vector3(point[0], point[1], point[2]))
			emit_signal("walk_started", event.who, route, event)
		Kind.WALK_END:
			emit_signal("walk_ended", event.who)
		Kind.CANCEL:
			emit_signal("ticket_cancelled", event.ticket)
		Kind.RETURN:
			emit_signal("function_returned", event.text, event.items[0])
		Kind.LOADED:
			emit_signal("loaded", event.items)
		Kind.PRINT:
			emit_signal("printed", event.text)
		Kind.ERROR:
			_fail(PoolStringArray([event.text] + event.items).join("\n"))
			emit_signal("script_failed", event.text, event.items)
		Kind.END:
			emit_signal("ended", event.fields.exit)


func _placed(actor):
	if actor != null:
		actor.position = Vector3(actor.x, actor.y, actor.z)
	return actor


func _read(main: String) -> Dictionary:
	var files := {}
	for path in [main] + imports:
		var file := File.new()
		if file.open(path, File.READ) != OK:
			_fail("cannot read " + path)
			return {}
		files[path] = file.get_buffer(file.get_len())
	return files


func _ask(method: String, arguments := []):
	var result = _native.callv(method, arguments)
	_succeeded()
	return result


func _do(method: String, arguments: Array) -> int:
	_native.callv(method, arguments)
	return OK if _succeeded() else FAILED


func _succeeded() -> bool:
	var failure: String = _native.failure()
	if failure != "":
		_fail(failure)
	return failure == ""


func _fail(why: String) -> void:
	last_error = why
	push_error("Troupe: " + why)
