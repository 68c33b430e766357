from django.contrib.auth.models import User
from django.http import HttpRequest
from ninja.security import HttpBearer

from summaries.services import tokens


class Token(HttpBearer):
    """The only way in. A login cookie counts for nothing here, so no CSRF check is needed."""

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if user := tokens.authenticate(token.strip()):
            request.user = user
        return user
