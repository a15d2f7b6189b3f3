file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(troupe ${sources})
target_include_directories(troupe PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(troupe PRIVATE troupe_tools troupe_present)
# Parsing arguments takes no time, and optimising CLI11 takes a long time.
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O0
    COMPILE_DEFINITIONS "TROUPE_VERSION=\"${PROJECT_VERSION}\"")
