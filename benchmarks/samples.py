"""An invented house, stay and conversation of everyday size."""

from typing import Final

HOUSE: Final = """\
# Casa Limone

## Arrival
Check-in is from 15:00 and check-out is by 10:00. The flat is on the 3rd floor, with a lift.
From the station, take bus 14 to Piazza Verde and walk 200 m uphill. Late check-out costs €25.

## Access codes
Street door: 7305#
Key box: 4821

## Wi-Fi
The network is CasaLimone. The router is behind the sofa; switch it off and on if it is slow.

## Parking
The garage in Via Roma charges 18 euros a day. White lines on the street mean free parking.

## Kitchen and laundry
- The hob is induction: hold the lock key for 3 seconds.
- Washing powder is under the sink. Please do not run the machine after 22:00.
- Glass goes out on Monday, paper on Thursday, and food waste every evening.

## House rules
No smoking and no parties. Dogs are welcome. The city tax is €2.50 a person a night.
"""
REPLY: Final = (
    "Hello Anna, check-in is from 15:00 and the flat is on the 3rd floor. "
    "From the station, take bus 14 to Piazza Verde. I will send the door code on the day."
)
STAY: Final = {
    "check_in": "2027-03-01",
    "check_out": "2027-03-04",
    "status": "confirmed",
    "registration": "not_required",
}
TODAY: Final = "2027-02-22"


def thread(*texts: str) -> list[dict[str, str]]:
    """The guest writes first, and the two take turns."""
    return [
        {
            "id": f"m{at}",
            "sender": "host" if at % 2 else "guest",
            "text": text,
            "sent_at": f"{TODAY}T10:{at:02}:00+01:00",
        }
        for at, text in enumerate(texts)
    ]
