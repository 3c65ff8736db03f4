"""Training a model on a user's pairs."""
