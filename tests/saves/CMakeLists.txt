troupe_tests(saves USES tools)
add_dependencies(test_saves troupe)
# The longest suites start first, so that no core waits for one at the end.
set_tests_properties(saves PROPERTIES COST 100)
