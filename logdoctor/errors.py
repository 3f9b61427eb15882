"""The one exception that logdoctor raises on purpose."""


class LogdoctorError(Exception):
    """Bad input. The message is one line that is fit to show to the user."""
