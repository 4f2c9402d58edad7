"""The outline as a Word document."""
