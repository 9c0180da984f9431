"""The routes, behind the guards that cover all of them."""

from importlib.metadata import version

from fastapi import FastAPI
from starlette.middleware import Middleware

from newsloom.service import extraction, review, status, stored
from newsloom.service.access import AccessGuard
from newsloom.service.description import SUMMARY, declare_token
from newsloom.service.errors import answer_errors_as_json
from newsloom.service.limits import Limits
from newsloom.service.metrics import Measured
from newsloom.service.service import Service


def create_app(service: Service) -> FastAPI:
    """It answers while `service` is running."""
    app = FastAPI(
        title="newsloom",
        summary=SUMMARY,
        generate_unique_id_function=lambda route: route.name,
        version=version("newsloom"),
        # Swagger UI and ReDoc load their scripts from other hosts.
        docs_url=None,
        redoc_url=None,
        middleware=[
            Middleware(Measured, service.metrics),
            Middleware(AccessGuard, service.settings.token),
            Middleware(Limits, service.settings),
        ],
    )
    app.state.service = service
    answer_errors_as_json(app)
    for router in (extraction.router, stored.router, status.router, review.router):
        app.include_router(router)
    if service.settings.token:
        declare_token(app)
    return app
