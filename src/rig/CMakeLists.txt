troupe_layer(rig USES stage)

# dynamic picks the widest vectors that the processor has, and static uses what the compiler's flags allow. Both need
# only Highway's headers. off needs nothing, and poses by the scalar reference. All give the same bits.
find_path(HIGHWAY_HEADERS hwy/highway.h)
if(HIGHWAY_HEADERS AND NOT CMAKE_CROSSCOMPILING)
    set(usual dynamic)
else()
    set(usual off)
endif()
set(TROUPE_VECTORS ${usual} CACHE STRING "How poses use vector instructions: dynamic, static or off")
if(TROUPE_VECTORS STREQUAL "dynamic")
    set(vectors TROUPE_HIGHWAY)
elseif(TROUPE_VECTORS STREQUAL "static")
    set(vectors TROUPE_HIGHWAY HWY_COMPILE_ONLY_STATIC)
elseif(NOT TROUPE_VECTORS STREQUAL "off")
    message(FATAL_ERROR "TROUPE_VECTORS must be dynamic, static or off")
endif()
if(vectors AND HIGHWAY_HEADERS)
    target_include_directories(troupe_rig SYSTEM PRIVATE ${HIGHWAY_HEADERS})
endif()
# Highway includes this file once for each target, so it cannot join a unity build.
set_source_files_properties(lanes.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_DEFINITIONS "${vectors}")
