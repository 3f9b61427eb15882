from tests.web.conftest import server  # noqa: F401
