"""The way in from a browser. It holds no statistics, no reading rules and no options of its own."""
