"""The workbench's form, which takes typed counts, pasted outcomes or a file."""
