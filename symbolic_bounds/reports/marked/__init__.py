"""The author's own paper, with a mark at each relation: as a PDF, and as a web page."""
