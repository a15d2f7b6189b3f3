troupe_layer(present USES world PACKAGES fontconfig freetype2 icu-uc raqm)
find_package(Threads REQUIRED)
target_link_libraries(troupe_present PRIVATE Threads::Threads)

# Unoptimised, the loops over pixels are too slow for a debug build to be played.
if(NOT CMAKE_UNITY_BUILD)
    set_source_files_properties(draw/brush.cpp draw/mask.cpp draw/pictures.cpp draw/resample.cpp
        model/facets.cpp model/raster.cpp model/shader.cpp model/skin.cpp
        PROPERTIES COMPILE_OPTIONS -O2)
endif()
