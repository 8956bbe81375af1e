import pytest

from stayguard_adapters.fakes.merchant import FakeMerchant
from stayguard_app.booking import Booker, Card


class Trip:
    """A buyer at the fake merchant, with each step's usual answers."""

    nights = {"starts_on": "2027-10-29", "ends_on": "2027-11-01"}  # noqa: RUF012
    day = {"starts_on": "2027-10-31", "ends_on": "2027-11-01"}  # noqa: RUF012
    profile = "https://agent.example/ucp.json"

    def __init__(self, merchant, store, **settings):
        self.merchant, self.store, self.settings, self.waits = merchant, store, settings, []

    def booker(self, **settings):
        usual = {"profile": self.profile, "allow_local": [self.merchant.url], "store": self.store}
        return Booker(**{**usual, **self.settings, **settings}, sleep=self.waits.append)

    def found(self, **settings):
        booking = self.booker(**settings).open(self.merchant.url)
        booking.find()
        return booking

    def named(self, offering="loft", *, quantity=1, person=None, **settings):
        booking = self.found(**settings)
        if booking.offering(offering).shape == "dates":
            booking.ask(offering, self.nights, location_id="trieste", quantity=quantity)
            booking.choose(1)
        else:
            booking.ask(offering, self.day)
            booking.choose(3)  # The second 02:00 of that night.
        booking.name_attendees([self.answers(booking, person)] * quantity)
        return booking

    def answers(self, booking, person=None):
        known = {"first_name": "Ana", "last_name": "Reis", "name": "Ana Reis", "adults": "2"}
        known |= {"email": "ana@example.com", **(person or {})}
        return {
            each.name: known[each.name] for each in booking.attendee_fields if each.name in known
        }

    def confirmed(self, offering="loft", token="tok_good", **options):
        booking = self.named(offering, **options)
        return booking, booking.confirm(booking.build(Card(token)).digest)

    def sent(self, operation):
        return [each for each in self.merchant.requests if each.operation == operation]


@pytest.fixture
def trip_to(tmp_path):
    merchants = []

    def start(transport=None, **options):
        merchants.append(FakeMerchant(**options).__enter__())
        return Trip(merchants[-1], tmp_path / "data" / "bookings.db", transport=transport)

    def stop_all():
        while merchants:
            merchants.pop().__exit__()

    start.stop_all = stop_all
    yield start
    stop_all()


@pytest.fixture
def trip(trip_to):
    return trip_to()


@pytest.fixture(params=["rest", "mcp"])
def either(request, trip_to):
    """A trip over each transport."""
    return trip_to(request.param)
