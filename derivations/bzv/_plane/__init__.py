"""Textbook lemmas on angles and normal points that Section IV-B needs. They are checked as its results cite them."""
