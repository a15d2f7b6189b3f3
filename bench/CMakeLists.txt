add_executable(lip_sync_probe lip_sync/probe.cpp)
target_link_libraries(lip_sync_probe PRIVATE troupe_formats)

pkg_check_modules(sdl2 QUIET IMPORTED_TARGET sdl2)
if(sdl2_FOUND)
    add_executable(bench_draw draw.cpp)
    target_link_libraries(bench_draw PRIVATE troupe_present PkgConfig::sdl2)
endif()

add_executable(bench_saves saves.cpp)
target_link_libraries(bench_saves PRIVATE troupe_tools)

pkg_check_modules(cglm QUIET cglm)
if(cglm_FOUND)
    add_executable(bench_poses poses.cpp poses_float.cpp)
    target_link_libraries(bench_poses PRIVATE troupe_rig)
    set_source_files_properties(poses_float.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
        COMPILE_OPTIONS "-march=native;-ffp-contract=fast")
endif()

add_executable(bench_engine engine/engine.cpp)
target_link_libraries(bench_engine PRIVATE troupe_formats troupe_present)

add_executable(bench_town town.cpp)
target_link_libraries(bench_town PRIVATE troupe_world)
