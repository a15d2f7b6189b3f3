troupe_tests(puppet USES talk)
