"""Which column is which: named rules, in order, each giving its reason."""
