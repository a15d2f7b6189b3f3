troupe_tests(explore USES tools)
add_dependencies(test_explore troupe)
