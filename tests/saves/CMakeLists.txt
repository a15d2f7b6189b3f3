troupe_tests(saves USES tools)
add_dependencies(test_saves troupe)
