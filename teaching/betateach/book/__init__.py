"""The exporter: notebooks as the pages of a book, for the site and the handouts alike."""
