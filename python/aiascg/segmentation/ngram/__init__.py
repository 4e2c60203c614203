"""The default encoder: embeddings of character n-grams and listed words, in numpy."""
