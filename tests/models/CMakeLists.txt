troupe_tests(models USES present)
target_link_libraries(test_models PRIVATE tinygltf)
add_dependencies(test_models troupe)
