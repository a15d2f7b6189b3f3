troupe_tests(play)
add_dependencies(test_play troupe)
