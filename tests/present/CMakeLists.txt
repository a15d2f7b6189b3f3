troupe_tests(present USES present)
