from . import authority as authority
from .claims import check_claim as check_claim
from .claims import make_claim as make_claim
from .evaluation import evaluate as evaluate
from .export import to_csv as to_csv
from .export import to_icalendar as to_icalendar
from .naming import find_subject as find_subject
