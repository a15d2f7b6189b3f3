troupe_tests(stage USES formats)
