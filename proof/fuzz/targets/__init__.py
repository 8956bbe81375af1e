"""One target for each parser. None needs atheris, so the tests run them too."""

from typing import Final

from . import confirmations, house, links, plain, prices, rpc, sent, windows

TARGETS: Final = {
    "house": house.HOUSE,
    "prompt": house.PROMPT,
    "plain": plain.TARGET,
    "prices": prices.TARGET,
    "sent": sent.TARGET,
    "windows": windows.TARGET,
    "encode": links.ENCODE,
    "decode": links.DECODE,
    "confirmations": confirmations.TARGET,
    "rpc": rpc.TARGET,
}
