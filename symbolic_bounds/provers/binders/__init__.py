"""What sums, integrals and expectations have in common."""
