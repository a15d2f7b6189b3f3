# The player: all of present but the machine's fonts, for which browser_text.cpp stands in.
file(GLOB_RECURSE drawing CONFIGURE_DEPENDS ../present/*.cpp)
list(FILTER drawing EXCLUDE REGEX "/text/(fonts|line_breaks|shaping).cpp$")
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(player ${drawing} ${sources})
target_include_directories(player PRIVATE ..)
target_link_libraries(player PRIVATE troupe_world)
# Each frame's time goes here, so this part is built for speed.
target_compile_options(player PRIVATE -O2 -msimd128 -mbulk-memory -mnontrapping-fptoint)
# Emscripten takes the functions of browser.hpp for missing ones. One that is truly missing stops the page from loading.
target_link_options(player PRIVATE -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0)
troupe_module(player share/player/player.wasm)

# share/ is what `troupe export` copies from, and what is installed.
foreach(page player story playground)
    file(GLOB files CONFIGURE_DEPENDS page/${page}/*)
    troupe_gather(${page}_page share/${page} ${files})
endforeach()
foreach(sample harbour=examples/harbour.troupe dock=src/apps/templates/stage/main.troupe
        lighthouse=examples/lighthouse/main.troupe)
    string(REPLACE = ";" sample ${sample})
    list(POP_FRONT sample name file)
    configure_file(${PROJECT_SOURCE_DIR}/${file} ${PROJECT_BINARY_DIR}/share/playground/${name}.troupe COPYONLY)
endforeach()
configure_file(${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_BINARY_DIR}/share/player/LICENSE.txt COPYONLY)
