# The npm package is gathered in build/web/npm. `make npm` adds its types and packs it.
file(STRINGS ${PROJECT_SOURCE_DIR}/include/troupe.h declarations REGEX "^TROUPE_API ")
string(REGEX MATCHALL "troupe_[a-z_]+\\(" exported "${declarations}")
list(TRANSFORM exported REPLACE "(.+)\\(" "_\\1")
list(JOIN exported , exported)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/troupe.h)

add_executable(runtime_module layout.cpp)
target_link_libraries(runtime_module PRIVATE troupe_capi)
target_link_options(runtime_module PRIVATE -sEXPORTED_FUNCTIONS=_malloc,_calloc,_free,${exported})
troupe_module(runtime_module npm/src/troupe.wasm)

file(GLOB scripts CONFIGURE_DEPENDS src/*.js)
troupe_gather(npm_scripts npm/src ${scripts})
troupe_gather(npm_notices npm ${CMAKE_CURRENT_SOURCE_DIR}/package.json ${CMAKE_CURRENT_SOURCE_DIR}/README.md
    ${PROJECT_SOURCE_DIR}/LICENSE)
