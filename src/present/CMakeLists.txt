troupe_layer(present USES talk)
