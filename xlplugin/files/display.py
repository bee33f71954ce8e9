"""How a table's values are shown to people, in the terminal, the workbook and the page."""

from datetime import datetime

from xlplugin.ladder.tables.table import Value

SERIES_COLOURS = ("0072B2", "D55E00", "009E73", "CC79A7", "E69F00")
"""For the leaders' lines, from Okabe and Ito's palette for colour-blind readers."""

_FORMATS = {
    "Rating": ".1f",
    "Deviation": ".0f",
    "Expected": ".0%",
    "Change": "+.1f",
    "Move": "+d",
    "Value": ".4f",
    "Predicted": ".4f",
}
"""By the first word of a column's title."""


def displayed(title: str, value: Value) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, datetime):
        return value.date().isoformat()
    if title == "Move" and not value:
        return ""
    return format(value, _FORMATS.get(title.partition(" ")[0], ".10g"))
