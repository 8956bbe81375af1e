"""How a call to a merchant goes wrong. No text here repeats an address or a value."""


class Unsafe(Exception):
    """An address that is not to be fetched. The cause is withheld on purpose."""

    def __init__(self) -> None:
        super().__init__("this address cannot be used")


class Fault(Exception):
    """The protocol failed. `status` is None without a usable answer.

    `left` is false only when the request cannot have reached the merchant. `details` is the
    merchant's error object.
    """

    def __init__(
        self,
        cause: str,
        *,
        status: int | None = None,
        retry_after: str | None = None,
        details: object = None,
        left: bool = True,
    ) -> None:
        super().__init__(cause)
        self.status = status
        self.retry_after = retry_after
        self.details = details
        self.left = left
        self.advice: str | None = None  # Set by whoever gives up on it.


class Malformed(Fault):
    """The merchant answered with something that its protocol does not allow."""

    def __init__(self, what: str) -> None:
        super().__init__(f"the merchant's answer has no valid {what}")


class Refused(Exception):
    """The merchant said no. `refusal` is in the kernel's words, and `said` in the merchant's."""

    def __init__(self, refusal: str, said: tuple[str, ...] = (), link: str | None = None) -> None:
        super().__init__(refusal)
        self.refusal = refusal
        self.said = said
        self.link = link
