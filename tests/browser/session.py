from django.conf import settings


def session_cookie(client, url):
    """The test client's login, in the form that a browser takes."""
    name = settings.SESSION_COOKIE_NAME
    return {"name": name, "value": client.cookies[name].value, "url": url}
