"""The values that templates see. Their names are public: add, and do not rename."""
