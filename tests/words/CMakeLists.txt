troupe_tests(words USES formats)
pkg_check_modules(icu-i18n REQUIRED QUIET IMPORTED_TARGET icu-i18n)
target_link_libraries(test_words PRIVATE PkgConfig::icu-i18n)
