"""What only a teacher runs: the site, handouts, live pages, slides and `betalib refresh`."""
