"""A character's attributes and skills."""

from collections.abc import Mapping

import attrs

from mushgm.rules.shadowrun.refusals import MissingAttribute, SheetFull

ATTRIBUTES = ("body", "quickness", "strength", "charisma", "intelligence", "willpower", "reaction")
MAX_RATING = 30
MAX_SKILLS = 60


@attrs.frozen
class Sheet:
    """Stored, with its player or in a scene."""

    name: str
    ratings: dict[str, int] = attrs.field(factory=dict)  # By lower-case name.

    @property
    def skills(self) -> list[str]:
        return sorted(self.ratings.keys() - ATTRIBUTES)

    def find(self, name: str) -> int | None:
        """Return a rating that is set or can be derived."""
        if name in self.ratings:
            return self.ratings[name]
        if name == "reaction" and self.ratings.keys() >= {"quickness", "intelligence"}:
            return (self.ratings["quickness"] + self.ratings["intelligence"]) // 2
        return None

    def rating(self, name: str) -> int:
        """An unset skill is 0, and nothing stands in for it. An unset attribute is refused."""
        found = self.find(name)
        if found is None and name in ATTRIBUTES:
            raise MissingAttribute(self.name, name)
        return found or 0

    def changed(self, changes: Mapping[str, int | None]) -> "Sheet":
        """Set some ratings; None takes one off the sheet."""
        merged = {**self.ratings, **changes}
        sheet = Sheet(self.name, {name: n for name, n in merged.items() if n is not None})
        if len(sheet.skills) > MAX_SKILLS:
            raise SheetFull
        return sheet
