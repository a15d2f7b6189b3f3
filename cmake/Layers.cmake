find_program(CCACHE ccache)
if(CCACHE AND PROJECT_IS_TOP_LEVEL)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# Fused multiply-add would give different bits on different processors.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 raises these inside std::string and std::variant (its bugs 105329 and 80635).
    add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()
if(TROUPE_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=address,undefined)
endif()

# Makes the library troupe_NAME from every source under the current folder. A layer's headers are reached through a
# link in a folder of their own, so including a layer that is not listed in USES fails the build.
function(troupe_layer name)
    cmake_parse_arguments(ARG "" "" "USES;PACKAGES" ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    add_library(troupe_${name} STATIC ${sources})
    set(headers ${PROJECT_BINARY_DIR}/layers/${name})
    file(MAKE_DIRECTORY ${headers})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${headers}/${name} SYMBOLIC)
    target_include_directories(troupe_${name} PUBLIC ${headers})
    list(TRANSFORM ARG_USES PREPEND troupe_)
    target_link_libraries(troupe_${name} PUBLIC ${ARG_USES})
    foreach(package ${ARG_PACKAGES})
        pkg_check_modules(${package} REQUIRED QUIET IMPORTED_TARGET ${package})
        target_link_libraries(troupe_${name} PRIVATE PkgConfig::${package})
    endforeach()
endfunction()
