"""Evaluations and comparisons as terminal tables, Markdown, LaTeX and HTML."""
