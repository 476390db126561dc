"""What the field of information theory says in its own idioms."""
