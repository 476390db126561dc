"""The steps of learning theory that need both sums and means: products of means, counts, and classes."""
