troupe_layer(base)

if(NOT CMAKE_CROSSCOMPILING)
    find_path(TROUPE_FMT_HEADERS fmt/format.h)
    find_path(TROUPE_FAST_FLOAT_HEADERS fast_float/fast_float.h)
    if(NOT TROUPE_FMT_HEADERS OR NOT TROUPE_FAST_FLOAT_HEADERS)
        message(FATAL_ERROR "Troupe needs the headers of fmt and fast_float. On Debian, install libfmt-dev and "
            "libfast-float-dev. Elsewhere, set TROUPE_FMT_HEADERS and TROUPE_FAST_FLOAT_HEADERS.")
    endif()
    target_include_directories(troupe_base SYSTEM PRIVATE ${TROUPE_FMT_HEADERS} ${TROUPE_FAST_FLOAT_HEADERS})
endif()
