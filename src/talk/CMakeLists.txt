troupe_layer(talk USES screenplay stage)
