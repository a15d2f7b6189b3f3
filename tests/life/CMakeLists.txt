troupe_tests(life USES tools)
add_dependencies(test_life troupe)
