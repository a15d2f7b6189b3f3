troupe_tests(pack USES present)
pkg_check_modules(stb REQUIRED QUIET IMPORTED_TARGET stb)
add_dependencies(test_pack troupe)
target_link_libraries(test_pack PRIVATE PkgConfig::stb)
