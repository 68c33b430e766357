from django.contrib.auth.models import User
from django.http import HttpRequest

PAGE_SIZE = 20


def user_of(request: HttpRequest) -> User:
    assert isinstance(request.user, User), "LoginRequiredMiddleware lets nobody else through"
    return request.user
