troupe_layer(formats USES base screenplay stage talk PACKAGES libzstd pugixml sndfile stb zlib)
target_link_libraries(troupe_formats PRIVATE ${CMAKE_DL_LIBS})
