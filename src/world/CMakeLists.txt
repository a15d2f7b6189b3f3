troupe_layer(world USES life rig)

# Unoptimised, decoding a pack's pictures takes seconds.
if(CMAKE_BUILD_TYPE STREQUAL Debug)
    set_source_files_properties(pack/fields.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O2)
endif()
