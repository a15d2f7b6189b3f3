troupe_layer(tools USES formats)
