"""natlog inside other libraries."""
