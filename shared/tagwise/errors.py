class TagwiseError(Exception):
    """A fault that the user can mend. Its message is one line that names the cause."""


class InvalidRequestError(TagwiseError):
    """A field of a request that is unknown, of the wrong type or out of range. The message never quotes a draft."""


class DraftTooLargeError(TagwiseError):
    """A draft far beyond anything the site accepts."""


class ModelError(TagwiseError):
    """A model folder that is missing, damaged or too new."""
