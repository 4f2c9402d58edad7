"""DrawingML, in which both formats write colours and shapes."""

from evalreport.documents.writers.office.outline import Shape

_THEME = {
    "": '<a:schemeClr val="tx1"/>',
    "paper": '<a:schemeClr val="bg1"/>',
    "accent": '<a:schemeClr val="accent1"/>',
    "muted": '<a:schemeClr val="tx1"><a:lumMod val="65000"/><a:lumOff val="33000"/><a:satMod val="45000"/>'
    "</a:schemeClr>",
    "tint": '<a:schemeClr val="accent1"><a:lumMod val="10000"/><a:lumOff val="90000"/></a:schemeClr>',
}


def emu(millimetres: float) -> int:
    return round(36000 * millimetres)


def fill(colour: str) -> str:
    return "<a:solidFill>" + _THEME.get(colour, f'<a:srgbClr val="{colour}"/>') + "</a:solidFill>"


def frame(left: float, top: float, width: float, height: float) -> str:
    return f'<a:off x="{emu(left)}" y="{emu(top)}"/><a:ext cx="{emu(width)}" cy="{emu(height)}"/>'


def shape_properties(shape: Shape, scale: float, left: float = 0, top: float = 0) -> str:
    """Its place, geometry, fill and line, in a diagram whose corner is at `left` and `top`."""
    width, height = scale * shape.width, scale * shape.height
    if len(shape.path) > 2:
        points = [f'<a:pt x="{emu(scale * x)}" y="{emu(scale * y)}"/>' for x, y in shape.path]
        steps = f"<a:moveTo>{points[0]}</a:moveTo>" + "".join(f"<a:lnTo>{point}</a:lnTo>" for point in points[1:])
        path = f'<a:path w="{emu(width)}" h="{emu(height)}" fill="none">{steps}</a:path>'
        geometry = f"<a:custGeom><a:pathLst>{path}</a:pathLst></a:custGeom>"
    elif shape.path:
        geometry = '<a:prstGeom prst="line"><a:avLst/></a:prstGeom>'
    else:
        rounding = f'<a:gd name="adj" fmla="val {round(150_000 / max(3, min(shape.width, shape.height)))}"/>'
        geometry = f'<a:prstGeom prst="roundRect"><a:avLst>{rounding}</a:avLst></a:prstGeom>'
    ends = '<a:prstDash val="dash"/>' * shape.is_dashed + '<a:tailEnd type="triangle"/>' * bool(shape.path)
    line = (
        f'<a:ln w="{round(12700 * scale * shape.stroke)}">{fill("") + ends if shape.stroke else "<a:noFill/>"}</a:ln>'
    )
    place = frame(left + scale * shape.left, top + scale * shape.top, width, height)
    return f"<a:xfrm>{place}</a:xfrm>{geometry}{fill(shape.fill) if shape.fill else '<a:noFill/>'}{line}"
