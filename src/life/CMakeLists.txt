troupe_layer(life USES talk)
