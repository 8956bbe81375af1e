"""The one family of errors that the kernel raises."""


class StayguardError(ValueError):
    """Malformed input. `code` is stable; the message names the mend and never repeats a value."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


def invalid(message: str) -> StayguardError:
    return StayguardError("invalid_input", message)
