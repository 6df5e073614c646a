"""`betalib start`, and what its server does for a lesson. It knows nothing of the mathematics."""
