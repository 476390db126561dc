"""What the text says of chance, sentence by sentence."""
