troupe_layer(capi USES world)
target_include_directories(troupe_capi PUBLIC ${PROJECT_SOURCE_DIR}/include)
