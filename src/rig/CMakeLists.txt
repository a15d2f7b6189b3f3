troupe_layer(rig USES stage)

# dynamic links Highway and picks the widest vectors that the processor has. static needs only Highway's headers, and
# uses what the compiler's flags allow. off needs nothing, and poses by the scalar reference. All give the same bits.
find_library(HIGHWAY_LIBRARY hwy)
if(HIGHWAY_LIBRARY AND PROJECT_IS_TOP_LEVEL AND NOT TROUPE_RUNTIME_ONLY AND NOT CMAKE_CROSSCOMPILING)
    set(usual dynamic)
else()
    set(usual off)
endif()
set(TROUPE_VECTORS ${usual} CACHE STRING "How poses use vector instructions: dynamic, static or off")
if(TROUPE_VECTORS STREQUAL "dynamic")
    target_link_libraries(troupe_rig PRIVATE ${HIGHWAY_LIBRARY})
    set(vectors TROUPE_HIGHWAY)
elseif(TROUPE_VECTORS STREQUAL "static")
    set(vectors TROUPE_HIGHWAY HWY_COMPILE_ONLY_STATIC)
elseif(NOT TROUPE_VECTORS STREQUAL "off")
    message(FATAL_ERROR "TROUPE_VECTORS must be dynamic, static or off")
endif()
# Highway includes this file once for each target, so it cannot join a unity build.
set_source_files_properties(lanes.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_DEFINITIONS "${vectors}")
