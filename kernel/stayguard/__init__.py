"""Pure rules that make software safe to act on people's stays.

Only the names in `__all__` are public. Each is imported on first use, so a caller pays for the
rules that it calls.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

_HOMES = {
    "._errors": ("StayguardError",),
    "._time": ("local_day",),
    ".booking.attendees": ("AttendeeVerdict", "check_attendees"),
    ".booking.cards": ("CardVerdict", "check_card"),
    ".booking.choice": ("ChoiceVerdict", "check_choice"),
    ".booking.confirmation": ("Confirmation", "show_quote"),
    ".booking.consent": ("ConsentVerdict", "check_consent"),
    ".booking.goods": ("GoodsVerdict", "screen_goods"),
    ".booking.links": ("LinkVerdict", "check_link"),
    ".booking.purchase": (
        "Choice",
        "Consent",
        "Disclosure",
        "Payment",
        "Purchase",
        "Quote",
        "Total",
    ),
    ".booking.receipt": ("Receipt", "show_receipt"),
    ".booking.records": ("AttendeeField", "Availability", "Location", "Offering", "Opening"),
    ".booking.remedies": ("ChangePlan", "Remedy", "plan_change", "remedy_for"),
    ".booking.retry": ("RetryPlan", "plan_retry"),
    ".booking.showing": ("OfferingMessage", "Showing", "show_offerings"),
    ".booking.steps": ("BookingStep", "next_booking_step"),
    ".booking.window": ("DateRange", "Slot", "WindowVerdict", "check_window"),
    ".hosting.calendar": ("CalendarFlag", "CalendarReport", "CalendarSpan", "inspect_calendar"),
    ".hosting.codes": ("codes_state",),
    ".hosting.escalation": ("Escalations", "escalations"),
    ".hosting.feeds": ("CalendarDisagreement", "compare_calendars"),
    ".hosting.freshness": ("Freshness", "check_freshness"),
    ".hosting.house": ("House", "parse_house"),
    ".hosting.inbox": ("InboxRow", "order_inbox"),
    ".hosting.intent": ("GuestQuestion", "Intent", "summarise_intent"),
    ".hosting.models": (
        "ModelAnswer",
        "anthropic_request",
        "ollama_request",
        "read_anthropic",
        "read_ollama",
    ),
    ".hosting.operations": ("OperationVerdict", "classify_operation"),
    ".hosting.paths": ("PathChoice", "choose_path", "desk_mode"),
    ".hosting.prompt": ("Prompt", "build_prompt"),
    ".hosting.records": ("Draft", "Message", "Stay"),
    ".hosting.reply": ("Finding", "ReplyVerdict", "check_reply"),
    ".hosting.send": ("SendVerdict", "check_send", "dedupe_key"),
    ".hosting.send_states": ("SendStep", "next_send_state"),
    ".hosting.sent": ("Sighting", "find_sent"),
    ".hosting.turnover": ("codes_held",),
    ".staylog.batch": ("update_batch",),
    ".staylog.candidates": ("Batch", "Candidate", "IssuedLink"),
    ".staylog.conversion": ("Conversion", "Rate", "RateQuery", "convert_price"),
    ".staylog.extraction.extract": ("extract_stay", "extract_stays"),
    ".staylog.extraction.filling": ("ExtractionPrompt", "extraction_prompt", "fill_stay"),
    ".staylog.extraction.redaction": ("redact",),
    ".staylog.extraction.result": ("ExtractedStay",),
    ".staylog.link": ("Envelope", "Link", "decode_link", "encode_stay"),
    ".staylog.readings": ("merge_readings",),
    ".staylog.review": ("CandidateReview", "link_batch", "review_batch"),
    ".text.language": ("language_of",),
    ".text.names": ("NameMatch", "match_name"),
    ".text.plain": ("plain_text",),
    ".text.prices": ("Price", "find_prices"),
    ".text.topics": ("TopicMark", "find_topics", "topics_of"),
    ".text.vocabulary": ("Vocabulary",),
}

if TYPE_CHECKING:
    from ._errors import StayguardError as StayguardError
    from ._time import local_day as local_day
    from .booking.attendees import AttendeeVerdict as AttendeeVerdict
    from .booking.attendees import check_attendees as check_attendees
    from .booking.cards import CardVerdict as CardVerdict
    from .booking.cards import check_card as check_card
    from .booking.choice import ChoiceVerdict as ChoiceVerdict
    from .booking.choice import check_choice as check_choice
    from .booking.confirmation import Confirmation as Confirmation
    from .booking.confirmation import show_quote as show_quote
    from .booking.consent import ConsentVerdict as ConsentVerdict
    from .booking.consent import check_consent as check_consent
    from .booking.goods import GoodsVerdict as GoodsVerdict
    from .booking.goods import screen_goods as screen_goods
    from .booking.links import LinkVerdict as LinkVerdict
    from .booking.links import check_link as check_link
    from .booking.purchase import Choice as Choice
    from .booking.purchase import Consent as Consent
    from .booking.purchase import Disclosure as Disclosure
    from .booking.purchase import Payment as Payment
    from .booking.purchase import Purchase as Purchase
    from .booking.purchase import Quote as Quote
    from .booking.purchase import Total as Total
    from .booking.receipt import Receipt as Receipt
    from .booking.receipt import show_receipt as show_receipt
    from .booking.records import AttendeeField as AttendeeField
    from .booking.records import Availability as Availability
    from .booking.records import Location as Location
    from .booking.records import Offering as Offering
    from .booking.records import Opening as Opening
    from .booking.remedies import ChangePlan as ChangePlan
    from .booking.remedies import Remedy as Remedy
    from .booking.remedies import plan_change as plan_change
    from .booking.remedies import remedy_for as remedy_for
    from .booking.retry import RetryPlan as RetryPlan
    from .booking.retry import plan_retry as plan_retry
    from .booking.showing import OfferingMessage as OfferingMessage
    from .booking.showing import Showing as Showing
    from .booking.showing import show_offerings as show_offerings
    from .booking.steps import BookingStep as BookingStep
    from .booking.steps import next_booking_step as next_booking_step
    from .booking.window import DateRange as DateRange
    from .booking.window import Slot as Slot
    from .booking.window import WindowVerdict as WindowVerdict
    from .booking.window import check_window as check_window
    from .hosting.calendar import CalendarFlag as CalendarFlag
    from .hosting.calendar import CalendarReport as CalendarReport
    from .hosting.calendar import CalendarSpan as CalendarSpan
    from .hosting.calendar import inspect_calendar as inspect_calendar
    from .hosting.codes import codes_state as codes_state
    from .hosting.escalation import Escalations as Escalations
    from .hosting.escalation import escalations as escalations
    from .hosting.feeds import CalendarDisagreement as CalendarDisagreement
    from .hosting.feeds import compare_calendars as compare_calendars
    from .hosting.freshness import Freshness as Freshness
    from .hosting.freshness import check_freshness as check_freshness
    from .hosting.house import House as House
    from .hosting.house import parse_house as parse_house
    from .hosting.inbox import InboxRow as InboxRow
    from .hosting.inbox import order_inbox as order_inbox
    from .hosting.intent import GuestQuestion as GuestQuestion
    from .hosting.intent import Intent as Intent
    from .hosting.intent import summarise_intent as summarise_intent
    from .hosting.models import ModelAnswer as ModelAnswer
    from .hosting.models import anthropic_request as anthropic_request
    from .hosting.models import ollama_request as ollama_request
    from .hosting.models import read_anthropic as read_anthropic
    from .hosting.models import read_ollama as read_ollama
    from .hosting.operations import OperationVerdict as OperationVerdict
    from .hosting.operations import classify_operation as classify_operation
    from .hosting.paths import PathChoice as PathChoice
    from .hosting.paths import choose_path as choose_path
    from .hosting.paths import desk_mode as desk_mode
    from .hosting.prompt import Prompt as Prompt
    from .hosting.prompt import build_prompt as build_prompt
    from .hosting.records import Draft as Draft
    from .hosting.records import Message as Message
    from .hosting.records import Stay as Stay
    from .hosting.reply import Finding as Finding
    from .hosting.reply import ReplyVerdict as ReplyVerdict
    from .hosting.reply import check_reply as check_reply
    from .hosting.send import SendVerdict as SendVerdict
    from .hosting.send import check_send as check_send
    from .hosting.send import dedupe_key as dedupe_key
    from .hosting.send_states import SendStep as SendStep
    from .hosting.send_states import next_send_state as next_send_state
    from .hosting.sent import Sighting as Sighting
    from .hosting.sent import find_sent as find_sent
    from .hosting.turnover import codes_held as codes_held
    from .staylog.batch import update_batch as update_batch
    from .staylog.candidates import Batch as Batch
    from .staylog.candidates import Candidate as Candidate
    from .staylog.candidates import IssuedLink as IssuedLink
    from .staylog.conversion import Conversion as Conversion
    from .staylog.conversion import Rate as Rate
    from .staylog.conversion import RateQuery as RateQuery
    from .staylog.conversion import convert_price as convert_price
    from .staylog.extraction.extract import extract_stay as extract_stay
    from .staylog.extraction.extract import extract_stays as extract_stays
    from .staylog.extraction.filling import ExtractionPrompt as ExtractionPrompt
    from .staylog.extraction.filling import extraction_prompt as extraction_prompt
    from .staylog.extraction.filling import fill_stay as fill_stay
    from .staylog.extraction.redaction import redact as redact
    from .staylog.extraction.result import ExtractedStay as ExtractedStay
    from .staylog.link import Envelope as Envelope
    from .staylog.link import Link as Link
    from .staylog.link import decode_link as decode_link
    from .staylog.link import encode_stay as encode_stay
    from .staylog.readings import merge_readings as merge_readings
    from .staylog.review import CandidateReview as CandidateReview
    from .staylog.review import link_batch as link_batch
    from .staylog.review import review_batch as review_batch
    from .text.language import language_of as language_of
    from .text.names import NameMatch as NameMatch
    from .text.names import match_name as match_name
    from .text.plain import plain_text as plain_text
    from .text.prices import Price as Price
    from .text.prices import find_prices as find_prices
    from .text.topics import TopicMark as TopicMark
    from .text.topics import find_topics as find_topics
    from .text.topics import topics_of as topics_of
    from .text.vocabulary import Vocabulary as Vocabulary
else:
    __all__ = [name for names in _HOMES.values() for name in names]
    __all__.sort()

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                value = globals()[name] = getattr(import_module(home, __name__), name)
                return value
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
