troupe_tests(requests USES formats)
