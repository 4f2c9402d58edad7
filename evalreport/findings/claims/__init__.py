"""Everything that a report can conclude, each with the condition under which it is true."""
