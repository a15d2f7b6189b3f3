troupe_layer(tools USES formats)
find_package(Threads REQUIRED)
target_link_libraries(troupe_tools PUBLIC Threads::Threads)
