

# Appended to the example: plays it at speed by its own buttons, and prints what its text box holds.
func _physics_process(_delta: float) -> void:
	Engine.time_scale = 10
	print($Box/Rows/Text.text)
	if rows.get_child_count() > 1 and troupe.get_state() == Troupe.State.ASKING:
		rows.get_child(1).emit_signal("pressed")
	if troupe.get_state() == Troupe.State.ENDED:
		get_tree().quit()
