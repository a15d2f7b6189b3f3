add_executable(host_c EXCLUDE_FROM_ALL c/host.c)
set_target_properties(host_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(host_c PRIVATE -pedantic)
target_link_libraries(host_c PRIVATE libtroupe_runtime)

# The addon has the runtime inside it, so a game ships one file. The folder godot/ of the build is a whole project.
add_library(troupe_godot MODULE godot/native/addon.cpp)
target_link_libraries(troupe_godot PRIVATE libtroupe_runtime_static)
target_link_options(troupe_godot PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/godot/native/exports.map)
set_target_properties(troupe_godot PROPERTIES OUTPUT_NAME troupe-godot
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/godot/addons/troupe)
file(GLOB_RECURSE project RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS
    godot/project.godot godot/addons/* godot/example/*)
foreach(file ${project})
    configure_file(${file} ${PROJECT_BINARY_DIR}/${file} COPYONLY)
endforeach()

set(shared ${CMAKE_INSTALL_DATADIR}/troupe)
install(DIRECTORY c love python DESTINATION ${shared} PATTERN __pycache__ EXCLUDE)
install(DIRECTORY godot/ DESTINATION ${CMAKE_INSTALL_LIBDIR}/troupe/godot PATTERN native EXCLUDE)
install(TARGETS troupe_godot DESTINATION ${CMAKE_INSTALL_LIBDIR}/troupe/godot/addons/troupe)
