troupe_tests(art USES formats)
find_package(ZLIB REQUIRED)
pkg_check_modules(stb REQUIRED QUIET IMPORTED_TARGET stb)
target_link_libraries(test_art PRIVATE PkgConfig::stb ZLIB::ZLIB)
