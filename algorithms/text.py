"""Words in the user's language. i18n/update.py collects the first argument of each `tr`."""

from qgis.PyQt.QtCore import QCoreApplication

from ..core.errors import Message

CONTEXT = "SlickBrick"


def translate(text: str) -> str:
    """For text that is declared elsewhere, such as an option's label or a card's terms."""
    return str(QCoreApplication.translate(CONTEXT, text))


def tr(template: str, /, **arguments: object) -> str:
    return render(Message(template, **arguments))


def render(message: Message) -> str:
    return message.render(translate)


def area_text(area_m2: float | None) -> str:
    if area_m2 is None:
        return "–"
    if area_m2 < 10_000:
        return f"{area_m2:,.0f} m²"
    return f"{area_m2 / 1e6:,.{2 if area_m2 < 1e8 else 0}f} km²"


def length_text(length_m: float) -> str:
    return f"{length_m:,.0f} m" if length_m < 1000 else f"{length_m / 1000:,.1f} km"


def choice_text(choice: str) -> str:
    """What to call a value of a choice parameter, or of a field that holds one of a few words."""
    return {
        "auto": tr("Automatic"),
        "cpu": "CPU",
        "cuda": "CUDA",
        "directml": "DirectML",
        "coreml": "Core ML",
        "amplitude": tr("Amplitude"),
        "power": tr("Power"),
        "db": tr("Decibels"),
        "model": tr("A model"),
        "encoder": tr("A general encoder"),
        "light": tr("Light"),
        "full": tr("Full"),
        "hit": tr("Hit"),
        "miss": tr("Miss"),
        "false alarm": tr("False alarm"),
        "pending": tr("Pending"),
        "accepted": tr("Accepted"),
        "rejected": tr("Rejected"),
        "new": tr("New"),
        "demolished": tr("Demolished"),
        "modified": tr("Modified"),
    }.get(choice, choice)
