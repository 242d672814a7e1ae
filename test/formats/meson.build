format_tests = files()
