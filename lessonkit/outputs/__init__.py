"""What a cell shows: a live widget, and the copy of it that a notebook stores."""
