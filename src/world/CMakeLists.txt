troupe_layer(world USES talk rig)
