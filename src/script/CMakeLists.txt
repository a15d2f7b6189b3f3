troupe_layer(script USES base)

# Without these GCC merges the jumps that end each instruction into one, which the processor predicts badly.
set_source_files_properties(vm/interpreter.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU>:-fno-gcse;-fno-crossjumping;-fno-tree-vectorize>")
