"""The worked examples that the Overview links to."""

from typing import NamedTuple


class Job(NamedTuple):
    who: str
    leaves_with: str
    questions: dict[str, str]


JOBS = (
    Job(
        "Product managers",
        "A side-by-side answer, a link to send, and a game file for the studio.",
        {
            "Mines at 94% or 96%, with a 10,000× cap and a 0.10 stake?": (
                "/mines?tab=settings&rtp=96&rtps=94;96&cap=10000&stake=0.10&rounding=down"
            ),
            "What do these reel strips pay?": "/ways",
            "How do games compare, for players and for us?": "/compare",
            "How much of the RTP is in the bonus?": "/hold-and-win",
        },
    ),
    Job(
        "Marketing",
        "A finished chart with its assumptions and the market's footer, and true facts to paste.",
        {
            "How likely are five low crash rounds in a row?": "/crash?tab=streaks",
            "What does an honest crash history look like?": "/crash?tab=history",
            "How often do free spins come?": "/free-spins?tab=passport&source=game&game=ways-243",
            "How fast does a Mines multiplier climb?": "/mines?tab=curves",
        },
    ),
    Job(
        "Compliance",
        "Each figure checked, each rule with its source, and a PDF for the file.",
        {
            "Is this help screen true?": "/disclosures",
            "Does rounding undercut the stated RTP?": (
                "/mines?tab=rounding&rtp=95&rounding=down&stake=0.10"
            ),
            "Does the live game pay what it should?": "/logs",
            "Was this round fixed before the bet?": "/provably-fair",
        },
    ),
)

EXAMPLE_LINKS = {"Mines": "/mines", "Crash": "/crash"}
