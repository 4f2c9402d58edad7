"""What a user should know of a document that was written all the same."""


class DocumentWarning(UserWarning):
    """Its message is a whole sentence, in the document's language."""
