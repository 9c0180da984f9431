"""The review page: its files, and the calls that it makes. They are its own, and no part of the API."""

from fastapi import APIRouter

from newsloom.service.review import shell

router = APIRouter(include_in_schema=False)
router.include_router(shell.router)
