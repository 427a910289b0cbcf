import matplotlib.pyplot as plt

from tools.figures import lessons, roofline, screenshot
from tools.figures.data import Data
from warpbook._paths import ROOT

_FIGURES = ROOT / "chapter08" / "figures"

_STYLE = {
    "svg.fonttype": "none",  # text stays text, and the files small
    "svg.hashsalt": "warpbook",  # the same bytes each time
    "font.family": "sans-serif",
    "figure.constrained_layout.use": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 10,
    "legend.frameon": False,
}


def main() -> None:
    plt.switch_backend("svg")
    plt.style.use(["tableau-colorblind10", _STYLE])
    _FIGURES.mkdir(exist_ok=True)
    with Data() as data:
        for number, draw in enumerate(lessons.FIGURES):
            draw(data).savefig(
                _FIGURES / f"{number:02}.svg", metadata={"Date": None, "Creator": None}
            )
            plt.close()
    roofline.draw_ladder(_FIGURES / "14_roofline.svg")
    screenshot.take()


main()
