# The story moves Godot's own bodies, fills its own text box and lights its own lamp.
extends Spatial

onready var troupe := $Troupe
onready var rows := $Box/Rows


func _process(_delta: float) -> void:
	for actor in troupe.get_actors():
		var body: Spatial = get_node(actor.name)
		body.translation = actor.position
		body.rotation.y = actor.facing
		body.get_node("Mouth").scale.y = 0.2 + actor.jaw
	$Box.visible = $Box/Rows/Text.text != ""
	$Box.rect_size.y = 0


func _on_line_started(who: String, text: String, _event: Dictionary) -> void:
	$Box/Rows/Text.text = who + ": " + text


func _on_choice_offered(question: String, options: Array, _event: Dictionary) -> void:
	$Box/Rows/Text.text = question
	for index in options.size():
		var button := Button.new()
		button.text = options[index]
		button.connect("pressed", troupe, "choose", [index])
		button.add_to_group("options")
		rows.add_child(button)
	rows.get_child(1).grab_focus()


func _on_closed(_event: Dictionary) -> void:
	$Box/Rows/Text.text = ""
	get_tree().call_group("options", "queue_free")


func _on_command_started(_command: String, arguments: Array, event: Dictionary) -> void:
	$Tween.interpolate_property($Lamp, "light_energy", 0.0, 0.9, float(arguments[0]))
	$Tween.start()
	yield($Tween, "tween_all_completed")
	troupe.finish(event.ticket)
