"""The shades of an accent colour, chosen so that text stays legible whatever it is."""

from dataclasses import dataclass

from evalreport.charts.drawing.palette import MUTED

_LEGIBLE = 4.5  # the contrast that WCAG asks of small text
_STEPS = 100


@dataclass(frozen=True)
class Accent:
    brand: str  # as given: for rules, never for text
    text: str  # dark enough to read on the tint, and so on white; white is legible on it too
    tint: str  # a background on which muted text is still legible


def accent(colour: str) -> Accent:
    lighter = (_mixed(colour, 255, step / _STEPS) for step in range(90, _STEPS + 1))
    tint = next(shade for shade in lighter if _contrast(shade, MUTED) >= _LEGIBLE)
    darker = (_mixed(colour, 0, step / _STEPS) for step in range(_STEPS + 1))
    return Accent(colour, next(shade for shade in darker if _contrast(tint, shade) >= _LEGIBLE), tint)


def _mixed(colour: str, grey: int, share: float) -> str:
    return "#" + bytes(round(channel + (grey - channel) * share) for channel in bytes.fromhex(colour[1:])).hex()


def _contrast(light: str, dark: str) -> float:
    return (_luminance(light) + 0.05) / (_luminance(dark) + 0.05)


def _luminance(colour: str) -> float:
    """Relative luminance, as WCAG 2 defines it."""
    shares = (channel / 255 for channel in bytes.fromhex(colour[1:]))
    red, green, blue = (share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4 for share in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
