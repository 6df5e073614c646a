"""`betalib start`, and what its server does for a lesson."""
