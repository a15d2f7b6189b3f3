troupe_tests(stage USES stage)
