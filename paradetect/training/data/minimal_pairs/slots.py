"""What fills a frame's slots. A value lists its wordings as "[this|that]"; no two values mean the same."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from .grammar import ordinal, spell
from .quantities import MONTH, change_digit
from .rules import entries, read_tables


class Slot:
    """A value made of parts, such as an amount and a unit. A near miss differs in one part."""

    def __init__(self, render: Callable[..., str], *parts: Sequence[Any]) -> None:
        self.render, self.parts = render, parts

    def draw(self, rng: Random) -> tuple[str, str]:
        """A value and a near miss."""
        values = [rng.choice(options) for options in self.parts]
        missed, place = list(values), rng.randrange(len(values))
        while missed == values:
            options = self.parts[place]
            # Codes (the large ranges) differ by one digit, as mistyped ones do.
            is_code = isinstance(options, range) and options.start >= 100
            missed[place] = int(change_digit(str(values[place]), rng)) if is_code else rng.choice(options)
        return self.render(*values), self.render(*missed)


def _number(number: int) -> str:
    return f"[{number}|{spell(number)}]" if number < 1000 else f"[{number}|{number:,}|{spell(number)}]"


def _measure(amounts: Sequence[float], units: str) -> Slot:
    return Slot("{} {}".format, amounts, entries(units, ","))


def _money(amount: int, currency: str) -> str:
    symbol, name = currency.split()
    return f"[{symbol}{amount:,}|{_number(amount)} {name}]"


def _time(hour: int, minute: int, is_morning: bool) -> str:
    half = "[ a.m.| am| AM]" if is_morning else "[ p.m.| pm| PM]"
    after_noon = "in the afternoon" if hour < 6 else "in the evening"
    daypart = "in the morning" if is_morning else after_noon
    spoken = {
        0: f"{_number(hour)}[ o'clock|]",
        15: f"a quarter past {spell(hour)}",
        30: f"[half past {spell(hour)}|{spell(hour)} thirty]",
        45: f"a quarter to {spell(hour + 1)}",
    }[minute]
    clock = f"{hour}:{minute:02}" if minute else f"{hour}[:00||]"
    around_the_clock = f"{hour if is_morning else hour + 12:02}:{minute:02}"
    return f"[{clock}{half}|{clock}{half}|{spoken} {daypart}|{around_the_clock}]"


def _date(day: int, month: str) -> str:
    return f"[{month} {day}|{day} {month}|{month} {ordinal(day)}|the {ordinal(day)} of {month}]"


def _converted(count: int, unit: str) -> str:
    name, factor, smaller = unit.split()
    return f"[{_number(count)} {name}|{_number(count)} {name}|{count * int(factor):,} {smaller}]"


_ROUND = [5, 10, 12, 15, 20, 25, 30, 40, 45, 50, 60, 75, 80, 100, 150, 200, 250, 300, 500, 750, 1000, 1500, 5000]

SLOTS = {
    **{name: Slot(str, entries(table, ",")) for name, table in read_tables("slots").items()},
    "count": Slot(_number, [*range(2, 21), 24, 25, 30, 36, 40, 48, 50, 60, 72, 90]),
    "crowd": Slot(_number, _ROUND),
    "year": Slot(str, list(range(1965, 2025))),
    "percent": Slot(lambda number: f"[{number}%|{_number(number)} [percent|per cent]]", range(2, 60)),
    "money": Slot(_money, _ROUND, ["$ dollars", "€ euros", "£ pounds"]),
    "price": Slot("${}.{}".format, range(1, 99), ["25", "49", "50", "95", "99"]),
    "time": Slot(_time, range(2, 11), [0, 0, 0, 15, 30, 30, 45], [True, False]),
    "date": Slot(_date, range(1, 29), MONTH.strip("(?:)").split("|")),
    "period": Slot(_converted, range(2, 7), ["hours 60 minutes", "days 24 hours", "weeks 7 days", "years 12 months"]),
    "distance": Slot(_converted, range(2, 10), ["[km|kilometres] 1000 metres", "metres 100 [cm|centimetres]"]),
    "dose": _measure([0.5, 2.5, 5, 10, 20, 25, 50, 100, 250, 500], "[mg|milligrams],[g|grams],[mcg|micrograms]"),
    "weight": _measure([1.5, 2, 3, 5, 8, 12, 15, 20, 23, 32], "[kg|kilograms|kilos],[lb|pounds],[oz|ounces]"),
    "volume": _measure([1.5, 2, 5, 15, 50, 200, 250], "[ml|millilitres],[litres|liters],[tsp|teaspoons],cups"),
    "size": _measure([2, 4, 8, 16, 25, 64, 128, 256, 512], "[MB|megabytes],[GB|gigabytes],[TB|terabytes]"),
    "power": _measure([2, 5, 10, 40, 75, 300], "[mW|mW|milliwatts],[MW|MW|megawatts],[kW|kilowatts],[W|watts]"),
    "speed": _measure(range(20, 95, 5), "[mph|miles per hour|miles an hour],[km/h|kilometres per hour]"),
    "degrees": Slot(
        "{}{}{}".format,
        ["", "", "[-|minus ]"],
        range(2, 40),
        ["[°C| °C| degrees Celsius]", "[°F| °F| degrees Fahrenheit]"],
    ),
    "id": Slot("[#|number |no. |]{}".format, range(1000, 99999)),
    "room": Slot(str, range(100, 999)),
    "code": Slot("{}{}".format, ["A", "BA", "LH", "XR-", "E", "QF", "INV-", "K", "TX-"], range(100, 9999)),
    "version": Slot("{}.{}.{}".format, range(1, 9), range(13), range(9)),
}
