"""The days and sums that the terms fix, whatever happens."""

from datetime import date, timedelta
from decimal import Decimal

from aiascg.model.expressions import Aspect, Binary, Day, Expression, Moment, Money, Offset, Percent, Quantity, Ref
from aiascg.model.terms import Definition, Norm, Terms

# The fewest days that each unit can take.
_DAYS = {"day": 1, "business_day": 1, "week": 7, "month": 28, "calendar_month": 28, "year": 365}
_DEEPEST = 12  # the terms may be faulty, and hold a cycle


class Fixed:
    def __init__(self, terms: Terms) -> None:
        self.named = terms.named()

    def meaning(self, node: Expression | None) -> Expression | None:
        """What a defined name stands for."""
        for _ in range(_DEEPEST):
            if not (isinstance(node, Ref) and isinstance(term := self.named.get(node.id), Definition)):
                break
            node = term.value
        return node

    def day(self, node: Expression | None) -> date | None:
        """A date that is written out, here or in a definition."""
        node = self.meaning(node)
        return node.value if isinstance(node, Day) else node.value.date() if isinstance(node, Moment) else None

    def reaches(self, node: Expression | None, depth: int = 0) -> date | None:
        """A day that this time is sure to reach if every party takes all the time that it has."""
        node = self.meaning(node)
        if depth > _DEEPEST:
            return None
        if isinstance(node, Offset) and node.direction == "after":
            return self._later(self.reaches(node.anchor, depth + 1), node.period)
        if isinstance(node, Aspect) and node.kind in ("deadline", "breach"):
            node = node.of
        if isinstance(node, Ref) and isinstance(norm := self.named.get(node.id), Norm):
            if norm.by is not None:
                return self.reaches(norm.by, depth + 1)
            return self._later(self.reaches(norm.upon, depth + 1), norm.within)
        return self.day(node)

    def _later(self, start: date | None, period: Expression | None) -> date | None:
        period = self.meaning(period)
        if start is None or not isinstance(period, Quantity):
            return None
        days = int(period.value * _DAYS.get(period.unit, 0))
        return start + timedelta(days) if 0 <= days <= (date.max - start).days else None

    def money(self, node: Expression | None, depth: int = 0) -> Money | None:
        node = self.meaning(node)
        if isinstance(node, Money):
            return None if node.per else node
        if not isinstance(node, Binary) or depth > _DEEPEST // 2 or not (right := self.money(node.right, depth + 1)):
            return None
        if node.op == "of" and isinstance(share := self.meaning(node.left), Percent):
            return Money(right.value * share.value / Decimal(100), right.currency)
        left = self.money(node.left, depth + 1) if node.op in ("plus", "less") else None
        if left is None or left.currency != right.currency:
            return None
        return Money(left.value + (right.value if node.op == "plus" else -right.value), left.currency)
