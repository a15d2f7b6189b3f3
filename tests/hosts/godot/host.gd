# README.md's protocol in Godot. The mode `check` tries the rest of the binding.
# Godot writes to standard output too, so each line here starts with "> ".
extends SceneTree

var troupe := Troupe.new()
var mode: String
var file: String
var door := 0
var frames := 0


func _initialize() -> void:
	var arguments := OS.get_cmdline_args()
	mode = arguments[-2]
	file = arguments[-1]
	troupe.random_seed = 7
	troupe.playing = false
	root.add_child(troupe)
	for each in ["line_started", "printed", "choice_offered", "command_started", "ended"]:
		troupe.connect(each, self, "_on_" + each)
	troupe.open(arguments[-3])
	if mode == "load":
		var saved := File.new()
		saved.open(file, File.READ)
		troupe.load_state(saved.get_buffer(saved.get_len()))
	if mode == "check":
		_check()


func _idle(_delta: float) -> bool:
	if mode == "check" or troupe.last_error != "" or _frame():
		quit()
	return false


# True when it is time to stop.
func _frame() -> bool:
	troupe.advance(0.02)
	frames -= 1
	if frames == 0:
		troupe.finish(door, {"by": "Zoë", "creaks": [1, 2.5, true]})
	if frames == 10 and mode == "save":
		var saved := File.new()
		saved.open(file, File.WRITE)
		saved.store_buffer(troupe.save_state())
		saved.close()
		return true
	return troupe.get_state() == Troupe.State.ENDED


func _check() -> void:
	troupe.set_variable("knocks", {"list": [1, 0.1, null, "é"], "pool": PoolIntArray([3])})
	var before = troupe.snapshot()
	troupe.set_variable("knocks", 1)
	troupe.restore(before)
	troupe.reload()
	troupe.move_actor("Otto", Vector3(1, 0, 2))
	var results := [to_json(troupe.get_variable("knocks")), troupe.get_actor("Otto").position, troupe.get_actors().size()]
	results += [troupe.call_function("twice", [4]), troupe.get_info().commands, troupe.last_error == ""]
	results += [troupe.finish(99) == FAILED, troupe.last_error, troupe.set_variable("knocks", Vector2()) == FAILED]
	_on_printed(str(results))


func _on_line_started(who: String, text: String, _event: Dictionary) -> void:
	print("> ", who, ": ", text)


func _on_printed(text: String) -> void:
	print("> ", text)


func _on_choice_offered(_question: String, options: Array, _event: Dictionary) -> void:
	troupe.choose(options.size() - 1)


func _on_command_started(command: String, arguments: Array, event: Dictionary) -> void:
	if command == "dice.roll":
		troupe.finish(event.ticket, arguments[0] - 1)
		return
	door = event.ticket
	frames = 10 if event.again else 25
	if not event.again:
		print("> (", arguments[1], ")")


func _on_ended(_exit) -> void:
	print("> hash ", troupe.get_hash())
