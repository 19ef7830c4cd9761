"""Adventure files, and the files that campaigns are kept in."""
