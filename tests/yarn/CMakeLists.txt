troupe_tests(yarn USES tools)
add_dependencies(test_yarn troupe)
