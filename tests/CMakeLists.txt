find_package(GTest QUIET)
if(NOT GTest_FOUND)
    message(STATUS "GoogleTest is not installed, so the tests are left out")
    return()
endif()

add_custom_target(tests)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC EXCLUDE_FROM_ALL ${support})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC troupe_formats GTest::gtest_main)
# Optimising the tests themselves takes longer than it saves.
target_compile_options(test_support PUBLIC $<$<CONFIG:Release>:-O0>)
if(TROUPE_SANITIZE)
    # It is the engine that is under test, and these checks double the time that a test takes to compile.
    target_compile_options(test_support PUBLIC -fno-sanitize=undefined)
endif()

# Makes the program test_NAME from every source in the current folder.
function(troupe_tests name)
    cmake_parse_arguments(ARG "" "" "USES" ${ARGN})
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(test_${name} EXCLUDE_FROM_ALL ${sources})
    list(TRANSFORM ARG_USES PREPEND troupe_)
    target_link_libraries(test_${name} PRIVATE test_support ${ARG_USES})
    # The sanitize test preset leaves these out, so building them would only cost time.
    if(NOT (TROUPE_SANITIZE AND name MATCHES "^(explore|present|play)$"))
        add_dependencies(tests test_${name})
    endif()
    add_test(NAME ${name} COMMAND test_${name} --gtest_brief=1)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT TROUPE_CACHE=${PROJECT_BINARY_DIR}/cache)
endfunction()

set_source_files_properties(support/places.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_DEFINITIONS
    "TROUPE_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";TROUPE_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
