# The build under Emscripten: the runtime is compiled once, and linked into the player and into the npm package.
add_compile_options(-fno-exceptions -fno-rtti -fno-threadsafe-statics)
# With -Oz, Emscripten also forbids inlining, which leaves every one-line function of the standard library a call.
add_compile_options(-finline-functions)
# Sizes are 32 bits here. The native build is the judge of this warning.
add_compile_options(-Wno-sign-compare)

# The machine's own include folder holds a C library that is not WebAssembly's, so only these two are let through.
set(borrowed ${PROJECT_BINARY_DIR}/borrowed)
file(MAKE_DIRECTORY ${borrowed})
foreach(header fmt/format.h fast_float/fast_float.h)
    cmake_path(GET header PARENT_PATH library)
    find_path(${library}_FOLDER ${header} PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    file(CREATE_LINK ${${library}_FOLDER}/${library} ${borrowed}/${library} SYMBOLIC)
endforeach()
include_directories(SYSTEM ${borrowed})

# Links a module with no JavaScript of Emscripten's: bindings/js/src/instantiate.js supplies what it imports.
function(troupe_module target file)
    cmake_path(GET file PARENT_PATH folder)
    cmake_path(GET file STEM stem)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${stem} SUFFIX .wasm
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
    target_link_options(${target} PRIVATE --no-entry -fno-exceptions -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sWASM_BIGINT
        -sFILESYSTEM=0)
endfunction()

# Copies files into a folder of the build whenever they change.
function(troupe_gather target folder)
    foreach(file ${ARGN})
        cmake_path(GET file FILENAME name)
        add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/${folder}/${name} DEPENDS ${file}
            COMMAND ${CMAKE_COMMAND} -E copy ${file} ${PROJECT_BINARY_DIR}/${folder}/${name})
        list(APPEND copies ${PROJECT_BINARY_DIR}/${folder}/${name})
    endforeach()
    add_custom_target(${target} ALL DEPENDS ${copies})
endfunction()

troupe_add_layers(${TROUPE_RUNTIME_LAYERS} web)
add_subdirectory(bindings/js)
