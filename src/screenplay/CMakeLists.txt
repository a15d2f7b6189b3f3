troupe_layer(screenplay USES base script)
