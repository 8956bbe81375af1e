"""What the host says about one listing."""

from collections.abc import Callable, Sequence
from datetime import time, tzinfo

from attrs import field, frozen, validators

from stayguard_adapters.ports import Feed

_TIME_OF_DAY = validators.optional(validators.instance_of(time))


@frozen
class Home:
    """`house` is the house file's Markdown, or a function that reads it afresh."""

    listing_id: str = field(validator=validators.instance_of(str))
    name: str
    time_zone: tzinfo = field(validator=validators.instance_of((tzinfo,)))
    house: str | Callable[[], str] = field(repr=False)
    check_in_time: time | None = field(default=None, kw_only=True, validator=_TIME_OF_DAY)
    check_out_time: time | None = field(default=None, kw_only=True, validator=_TIME_OF_DAY)
    registers_guests: bool = field(default=False, kw_only=True)
    # On a day when one stay ends and the next begins, codes stay closed until this hour.
    hold_codes_until: time | None = field(default=None, kw_only=True, validator=_TIME_OF_DAY)
    units: int = field(default=1, kw_only=True, validator=validators.ge(1))
    # Of its reservations' prices, where the channel does not say.
    currency: str | None = field(default=None, kw_only=True)
    feeds: Sequence[Feed] = field(default=(), kw_only=True, repr=False)

    def markdown(self) -> str:
        return self.house if isinstance(self.house, str) else self.house()
