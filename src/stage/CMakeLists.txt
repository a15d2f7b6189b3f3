troupe_layer(stage USES base script)
