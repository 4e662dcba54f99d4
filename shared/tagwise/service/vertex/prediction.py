"""The call from the function to the model server, in the shape of Vertex AI's predict method."""

from pydantic import Field

from tagwise.service.http.schema import Message, Options, SuggestReply, Text
from tagwise.text.document import MAX_TEXT

MAX_INSTANCES = 100


class Instance(Options):
    """A parsed draft. Not strict about types, since Vertex AI may hand on the integer 5 as 5.0."""

    title: Text = Field(default="", max_length=MAX_TEXT)
    prose: Text = Field(default="", max_length=MAX_TEXT)
    code: Text = Field(default="", max_length=MAX_TEXT)


class PredictRequest(Message):
    instances: list[Instance] = Field(min_length=1, max_length=MAX_INSTANCES)


class PredictResponse(Message):
    predictions: list[SuggestReply]
