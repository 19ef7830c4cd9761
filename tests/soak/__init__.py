"""Long checks that are run by hand. The tests run a short stretch of each."""
