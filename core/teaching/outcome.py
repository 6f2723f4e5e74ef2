"""How a training went, for the model's card and for its report."""

from collections.abc import Callable
from dataclasses import dataclass

from ..arrays import Floats
from ..assess import rate_rows
from ..assessment import Assessment
from ..card import Card
from ..errors import Message
from ..pages import Page, percent
from .trainer import smoothed

_OURS = Message("Validation F1, %").template
_PARENTS = Message("The parent’s F1 on the same ground, %").template


@dataclass(frozen=True)
class Outcome:
    card: Card
    parent: Card
    ours: Assessment
    parents: Assessment
    losses: Floats
    """Rows of (minutes, loss)."""

    @property
    def scores(self) -> dict[str, float]:
        both = {_OURS: self.ours, _PARENTS: self.parents}
        return {name: round(100 * found.by_area().f1, 1) for name, found in both.items()}

    @property
    def is_better(self) -> bool:
        return self.ours.by_area().f1 > self.parents.by_area().f1

    @property
    def summary(self) -> Message:
        return Message(
            "{model} has F1 {ours} on the validation ground, where {parent} has {parents}.",
            model=self.card.title,
            ours=self.scores[_OURS],
            parent=self.parent.title,
            parents=self.scores[_PARENTS],
        )

    def report(self, translate: Callable[[str], str] = str) -> str:
        page = Page(self.card.title, translate)
        page.paragraph(self.summary)
        rows = rate_rows([self.ours.by_area(), self.parents.by_area()])
        by_object = (percent(found.by_object().f1) for found in (self.ours, self.parents))
        rows.append([Message("F1 by object, %"), *by_object])
        page.table([Message("By area"), self.card.title, self.parent.title], rows)
        page.paragraph(
            Message(
                "The threshold, {threshold:.2f}, was chosen on this ground too, so expect a "
                "little less elsewhere.",
                threshold=self.card.threshold,
            )
        )
        page.plot({"": smoothed(self.losses, 80)}, Message("Minutes"), Message("Loss"))
        page.paragraph(self.card.training)
        page.paragraph(Message("Terms of use – {terms}", terms=translate(self.card.terms)))
        return page.html
