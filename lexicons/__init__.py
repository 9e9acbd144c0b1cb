"""WordNet, word vectors and the tables of operators, verbs and adjectives."""
