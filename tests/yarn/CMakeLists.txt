troupe_tests(yarn USES formats)
