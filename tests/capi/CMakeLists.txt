troupe_tests(capi USES capi_draw)
add_dependencies(test_capi troupe)
