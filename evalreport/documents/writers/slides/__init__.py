"""The outline as PowerPoint slides."""
