# Every story that states its own results: plainly, and with a collection at every allocation.
add_dependencies(tests troupe)
foreach(folder tests/language tests/stories examples)
    if(EXISTS ${PROJECT_SOURCE_DIR}/${folder})
        cmake_path(GET folder FILENAME name)
        add_test(NAME ${name} COMMAND troupe test ${folder} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
        add_test(NAME ${name}_stress COMMAND troupe test --stress ${folder} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    endif()
endforeach()
