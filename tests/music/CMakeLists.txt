troupe_tests(music USES present formats)
