troupe_tests(present USES present)
add_dependencies(test_present troupe)
