"""The store's records, a page of them at a time."""

from datetime import date
from itertools import islice
from typing import Annotated, Literal

import fastapi
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from newsloom.service.dependencies import TheDatabase
from newsloom.service.description import RecordsPage, replies
from newsloom.service.replies import Json
from newsloom.store.query import Query, find_records

# pydantic by itself would take a number for seconds since 1970.
Day = Annotated[date, BeforeValidator(date.fromisoformat)]

router = fastapi.APIRouter(tags=["store"])


class Search(BaseModel):
    model_config = ConfigDict(extra="forbid")

    site: list[str] = Field([], max_length=1000, description="A site's name or URL; give it again for more.")
    language: list[str] = Field([], max_length=1000, description="Such as en, zh or zh-Hant.")
    kind: Literal["article", "thread"] | None = None
    since: Day | None = Field(None, description="The first day.")
    until: Day | None = Field(None, description="The last day.")
    words: str = Field(
        "", max_length=500, description='They must all be there. "Quotes" make a phrase, and * ends a stem.'
    )
    unique: bool = Field(False, description="One record of each group of duplicates.")
    after: int = Field(0, ge=0, lt=2**31, description="The `after` of the previous reply.")
    limit: int = Field(50, ge=1, le=500)


@router.get("/records", response_model=RecordsPage, responses=replies(422))
def records(search: Annotated[Search, fastapi.Query()], database: TheDatabase) -> Json:
    """The stored articles and threads that meet every condition, in the order in which they were stored."""
    query = Query(search.site, search.language, search.kind, search.since, search.until, search.words, search.unique)
    found = find_records(database, query, search.after)
    page = list(islice(found, search.limit))
    return Json(
        {
            "records": [record.to_dict() for _, record in page],
            "after": page[-1][0] if page else search.after,
            "more": next(found, None) is not None,
        }
    )
