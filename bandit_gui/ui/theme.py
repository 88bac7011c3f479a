"""Colours, type sizes and line styles. Widgets that paint themselves read `theme.colours` as they paint."""

from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPalette, QPen
from PySide6.QtWidgets import QApplication, QWidget

from bandit_gui.core.bundled import RESOURCES
from bandit_gui.core.chart import SERIES_COLOURS, YOU, dashes_of
from bandit_gui.ui.preferences import recall, remember


@dataclass(frozen=True)
class Colours:
    window: str
    surface: str  # cards, plots and fields
    hover: str
    line: str
    edge: str  # the outline of a control
    text: str
    muted: str
    accent: str
    on_accent: str
    accent_wash: str
    good: str
    bad: str
    notice: str  # behind a banner
    series: tuple[str, ...]

    def of(self, style: int | None) -> QColor:
        """A player's colour."""
        return QColor(self.muted if style is None else self.text if style == YOU else self.series[style % 7])

    def pen(self, style: int | None, width: float) -> QPen:
        """A player's colour and dashes; a person's own line is the boldest."""
        pen = QPen(self.of(style), width * (1.7 if style == YOU else 1))
        pen.setCosmetic(True)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        if dashes := dashes_of(style):
            pen.setDashPattern([length * max(2 / width, 1) for length in dashes])
        return pen


LIGHT = Colours(
    window="#f1f4f8",
    surface="#ffffff",
    hover="#e6ebf3",
    line="#dde3ec",
    edge="#b9c3d1",
    text="#1c2430",
    muted="#586375",
    accent="#2457c5",
    on_accent="#ffffff",
    accent_wash="#e4ecfc",
    good="#0b7a55",
    bad="#b9301f",
    notice="#fff2cf",
    series=SERIES_COLOURS,
)
DARK = Colours(
    window="#151920",
    surface="#1e242e",
    hover="#2b3340",
    line="#2f3846",
    edge="#4b5769",
    text="#e9edf4",
    muted="#a2adbf",
    accent="#82abff",
    on_accent="#0f1726",
    accent_wash="#24334f",
    good="#52d3a0",
    bad="#ff9283",
    notice="#443917",
    series=("#4aa3e8", "#ff8542", "#2cc79b", "#e891c1", "#f0c030", "#9adcff", "#ab95f5"),
)


class Theme(QObject):
    changed = Signal()
    _restyled = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.colours = LIGHT
        self.projector = False
        self.picture_only = False  # on a projector, until the setup and the tables are asked for
        self.animations = True
        self._system_font: QFont | None = None
        self._applied: object = None
        self._sheet = ""

    @property
    def line_width(self) -> float:
        return 3.5 if self.projector else 2.0

    def dress(self, window: QWidget) -> None:
        """Keep a window without a parent, and all that it holds or opens, in the app's style.

        With the style sheet on the application, Qt would restyle a widget each time that it or anything
        around it was put into a layout, which doubles the time that a tab takes to build.
        """
        window.setStyleSheet(self._sheet)
        self._restyled.connect(window.setStyleSheet)

    def choose(self, key: str, value: object) -> None:
        """Set and remember "scheme" ("system", "light" or "dark"), "projector", "details" or "animations"."""
        remember(f"view/{key}", value)
        self.apply()

    def apply(self) -> None:
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        hints = QGuiApplication.styleHints()
        if self._system_font is None:
            self._system_font = app.font()
            app.setStyle("Fusion")
            hints.colorSchemeChanged.connect(self.apply)
        scheme = recall("view/scheme", "system")
        dark = scheme == "dark" or (scheme == "system" and hints.colorScheme() == Qt.ColorScheme.Dark)
        self.colours = DARK if dark else LIGHT
        self.projector, self.animations = recall("view/projector", False), recall("view/animations", True)
        self.picture_only = self.projector and not recall("view/details", False)
        if self._applied != (dark, self.projector):  # restyling every widget is slow
            self._applied = dark, self.projector
            font = QFont(self._system_font)
            font.setPointSizeF(max(font.pointSizeF(), 9.5) * (1.3 if self.projector else 1))
            app.setFont(font)
            app.setPalette(_palette(self.colours))
            self._sheet = _style_sheet(self.colours, font.pointSizeF())
            self._restyled.emit(self._sheet)
        self.changed.emit()


def _palette(colours: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(colours.surface), QColor(colours.window))
    inks = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    for colour, roles in (
        (colours.surface, (role.Base, role.ToolTipBase)),
        (colours.window, (role.AlternateBase,)),
        (colours.text, inks),
        (colours.muted, (role.PlaceholderText,)),
        (colours.accent, (role.Highlight, role.Link, role.LinkVisited, role.Accent)),
        (colours.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in inks:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colours.edge))
    return palette


def _style_sheet(colours: Colours, points: float) -> str:
    scales = {"body_size": 1, "heading_size": 1.1, "title_size": 1.55}
    sizes = {name: f"{points * scale:.2f}pt" for name, scale in scales.items()}
    template = Template((RESOURCES / "style.qss").read_text(encoding="utf-8"))
    return template.substitute(asdict(colours), **sizes, icons=(RESOURCES / "icons").as_posix())


theme = Theme()
