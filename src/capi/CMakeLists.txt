troupe_layer(capi USES world)
target_include_directories(troupe_capi PUBLIC ${PROJECT_SOURCE_DIR}/include)
set_source_files_properties(no_drawing.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
