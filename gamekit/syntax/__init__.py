"""Code to a typed tree, and back. It knows nothing of names or types."""
