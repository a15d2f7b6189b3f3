troupe_layer(capi_draw USES capi present)
