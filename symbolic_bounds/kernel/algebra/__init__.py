"""Normal forms and enclosures, on which the arithmetic rules rest."""
