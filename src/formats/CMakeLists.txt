troupe_layer(formats USES base)
