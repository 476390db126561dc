"""Terms as written, their meaning, and the statements made of them."""
