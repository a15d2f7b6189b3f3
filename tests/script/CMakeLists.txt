troupe_tests(script USES formats)
add_dependencies(test_script troupe)
