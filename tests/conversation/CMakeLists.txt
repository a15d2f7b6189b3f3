troupe_tests(conversation USES world)
add_dependencies(test_conversation troupe)
