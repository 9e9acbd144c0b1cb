"""Feature families, one to a module, and the word alignment that they share with explanations."""
