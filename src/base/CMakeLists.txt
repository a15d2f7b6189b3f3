troupe_layer(base)
