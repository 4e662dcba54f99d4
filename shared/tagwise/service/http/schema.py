"""What the function takes and returns."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from tagwise.text import Format

TAGS_PER_QUESTION = 5

# JSON can spell half of an emoji, which UTF-8 can't.
Text = Annotated[str, AfterValidator(lambda text: text.encode(errors="replace").decode())]
Probability = Annotated[float, Field(ge=0, le=1)]


class Message(BaseModel):
    # Each validator is built on first use, so a cold start pays only for those that it needs.
    model_config = ConfigDict(defer_build=True, frozen=True, allow_inf_nan=False)


class Options(Message):
    """What is asked about a draft."""

    model_config = ConfigDict(extra="forbid")

    tags: list[Annotated[str, Field(max_length=200)]] = Field(
        default=[], max_length=50, description="Tags already chosen: they inform the prediction and are never returned."
    )
    threshold: Probability | None = Field(
        default=None, description="The least confidence returned. Default: the model's."
    )
    limit: int | None = Field(
        default=None, ge=1, le=20, description="The most tags returned. Default: five less those chosen."
    )
    explain: bool = Field(default=False, description="Add `evidence` to each tag.")


class SuggestRequest(Options):
    """A draft question."""

    model_config = ConfigDict(strict=True)

    title: Text = Field(default="", description="Plain text.")
    body: Text = Field(default="", description="The draft.")
    format: Format = Field(default="html", description="How `body` is written.")


class TagEvidence(Message):
    text: str = Field(description="A word or phrase as the draft spells it.")
    weight: float = Field(description="A negative weight speaks against the tag.")


class SuggestedTag(Message):
    name: str
    confidence: Probability = Field(description="The chance that the asker would use the tag.")
    evidence: list[TagEvidence] | None = Field(default=None, description="Present with `explain`.")


class SuggestReply(Message):
    tags: list[SuggestedTag] = Field(description="Best first.")
    threshold: Probability = Field(description="The threshold that was applied.")
    model: str = Field(description="The model's version.")


class Health(Message):
    status: str
    model: str = Field(description="The model's version.")


class ErrorDetail(Message):
    code: str = Field(description="A stable name for the kind of error.")
    message: str


class ErrorReply(Message):
    error: ErrorDetail


def to_json(message: Message) -> str:
    return message.model_dump_json(exclude_none=True)
