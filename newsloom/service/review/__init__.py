"""The review page: its files, and the calls that it makes. They are its own, and no part of the API."""

from fastapi import APIRouter

from newsloom.service.review import page_routes, site_routes, static_routes, template_routes

router = APIRouter(include_in_schema=False)
for _part in (static_routes, page_routes, site_routes, template_routes):
    router.include_router(_part.router)
