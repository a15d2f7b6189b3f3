troupe_layer(formats USES base screenplay stage talk PACKAGES pugixml sndfile)
