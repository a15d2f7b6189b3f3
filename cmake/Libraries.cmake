# The libraries that hosts link. Each offers troupe.h and nothing else.

# A program that is linked as C has to be told of the C++ runtime.
set(TROUPE_CXX_RUNTIME ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_ITEM TROUPE_CXX_RUNTIME ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})

set(runtime_objects "")
foreach(layer ${TROUPE_RUNTIME_LAYERS})
    if(TARGET troupe_${layer})
        list(APPEND runtime_objects $<TARGET_OBJECTS:troupe_${layer}>)
    endif()
endforeach()

function(troupe_library name type file)
    add_library(libtroupe_${name} ${type} ${ARGN})
    target_include_directories(libtroupe_${name} INTERFACE
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    set_target_properties(libtroupe_${name} PROPERTIES OUTPUT_NAME ${file} EXPORT_NAME ${name} LINKER_LANGUAGE CXX)
    if(type STREQUAL STATIC)
        target_link_libraries(libtroupe_${name} INTERFACE ${TROUPE_CXX_RUNTIME})
        return()
    endif()
    set_target_properties(libtroupe_${name} PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
    if(UNIX AND NOT APPLE)
        # The standard library's templates are exported unless they are left out by name.
        target_link_options(libtroupe_${name} PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map
            $<$<BOOL:${PROJECT_IS_TOP_LEVEL}>:LINKER:--no-undefined>)
    endif()
endfunction()

if(NOT PROJECT_IS_TOP_LEVEL)
    if(BUILD_SHARED_LIBS)
        troupe_library(runtime SHARED troupe ${runtime_objects})
    else()
        troupe_library(runtime STATIC troupe ${runtime_objects})
    endif()
    add_library(Troupe::runtime ALIAS libtroupe_runtime)
    return()
endif()

troupe_library(runtime SHARED troupe ${runtime_objects})
troupe_library(runtime_static STATIC troupe ${runtime_objects})

if(TARGET troupe_capi_draw)
    troupe_library(present SHARED troupe-present $<TARGET_OBJECTS:troupe_capi_draw>
        $<FILTER:$<TARGET_OBJECTS:troupe_capi>,EXCLUDE,no_drawing>)
    target_link_libraries(libtroupe_present PRIVATE troupe_present)
endif()
