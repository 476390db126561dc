"""The numeric lane: models, sampling, search and certification."""
