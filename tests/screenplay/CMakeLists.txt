troupe_tests(screenplay USES screenplay)
