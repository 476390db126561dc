"""Sentences into clauses, each with a role. It knows English and the field's words, and nothing of the document."""
