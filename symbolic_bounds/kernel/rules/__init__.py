"""The rules of inference."""
