- id: symbolic-bounds
  name: symbolic-bounds
  description: Check the derivations, LaTeX papers and claims files that a commit changes.
  entry: symbolic-bounds check --quiet --discover
  language: python
  files: \.(py|tex|jsonl)$
  require_serial: true
