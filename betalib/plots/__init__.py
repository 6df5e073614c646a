"""Pictures of Betas, drawn on a given Axes."""
