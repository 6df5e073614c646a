"""A learner's own data: the reader, the form and the workbench."""
