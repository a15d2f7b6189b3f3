troupe_layer(world USES life rig)
