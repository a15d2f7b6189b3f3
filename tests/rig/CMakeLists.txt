troupe_tests(rig USES tools)
