"""Feature families and the vectorizer."""
