"""Testing a fight: the computer plays it many times, and the window shows how it goes."""
