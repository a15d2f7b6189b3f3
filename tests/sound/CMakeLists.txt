troupe_tests(sound USES present)
