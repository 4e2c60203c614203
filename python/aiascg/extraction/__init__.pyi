from .accounting import coverage as coverage
from .reader import analyse as analyse
