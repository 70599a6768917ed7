"""The words that say what a number is about. These are the wording check's rules."""

import re


def _any(*phrases: str) -> re.Pattern[str]:
    """Any of these as whole words. A space in one also stands for a hyphen."""
    joined = "|".join(phrases).replace(" ?", "[-\\s]?").replace(" ", "[-\\s]")
    return re.compile(rf"(?<![a-z])(?:{joined})(?![a-z])")


def _ending(*phrases: str) -> re.Pattern[str]:
    """Any of these right before a number, with nothing but small words between."""
    filler = (
        "an?|the|of|just|only|even|to|be|is|massive|huge|whopping|staggering|incredible|amazing|"
        "impressive|epic|enormous|mighty|generous|colossal|giant|full|total|cool|\\w+[-]\\w+ing"
    )
    return re.compile(rf"(?:{_any(*phrases).pattern})(?:[\s:]*(?:{filler})\b)*[\s:]*$")


_STAKE = (
    r"(?:(?:your|the|their|its|a|one) )?(?:(?:total|original|initial|base) )?(?:stake|bet|wager)"
)
_ROUNDS = r"(?:spins?|rounds?|games?|plays?|bets?|flights?|attempts?|tries)"
_MOST = r"(?:max(?:imum|imal|\.)?|top|highest|biggest|largest|greatest|best|grand|peak)"
_PRIZE = r"(?:wins?|winnings?|prizes?|pay ?outs?|awards?|rewards?|pay|exposure|returns?|profits?)"

# What a percentage is of.
RTP = _any(
    r"rtps?|r\.t\.p|returns? to (?:the )?players?|pay ?back|player returns?|rate of return",
    r"(?:pay ?out|return) (?:rate|percentage|ratio|percent)|percentage (?:pay ?out|return)",
    r"(?:theoretical|expected|average|long (?:term|run)|overall|statistical) (?:return|pay ?out)s?",
)
EDGE = _any(
    r"edge|advantage|margin|(?:house|theoretical|casino)(?:'s)? (?:hold|cut|take)|hold percentage"
)
RTP_VERB = _any(
    r"return(?:s|ed|ing)?|pa(?:ys?|id|ying) (?:\w+ )?(?:back|out)|pay ?outs?|pays|paid|repa(?:ys?"
    r"|id)",
    r"back|recoups?|recovers?|(?:goes|go|going) to (?:the )?(?:players?|prizes)",
)
EDGE_VERB = _any(
    r"(?:house|casino|operator|we|game|site|bank) (?:\w+ ){0,3}?(?:keep|retain|take|hold|earn"
    r"|make|win)s?",
    r"kept|retained|los(?:e|es|s|t|ing)|costs? (?:you|the player|players)|hold|(?:goes"
    r"|go) to the (?:house|casino|operator)",
)
CHANCE = _any(
    r"chances?|risk|shot|probabilit(?:y|ies)|odds|likel(?:y|ihood)|frequency|often|(?:hit|win"
    r"|trigger"
    r"|strike) (?:rate|ratio|freq)"
)
CHANCE_VERB = _any(
    r"reach(?:es|ed|ing)?|trigger(?:s|ed)?|surviv\w+|crash(?:es)? (?:at|below|before)|hits?|busts?"
)
OF_ROUNDS = re.compile(
    r" ?(?:\([^)]*\) )?of (?:the time|(?:(?:all|the|your|every) )*(?:[a-z-]+ ){0,2}?"
    r"(?:(?:spins|rounds|games|plays|flights|cases|attempts|crashes)\b"
    r"|bets (?:win|lose|pay\b(?! back)|result|are win)))"
)
OF_MONEY = _any(r"of (?:\w+ ){0,2}?(?:stakes?|money|wagers?|turnover|bankroll|bet|what)")
NOMINAL = _any(r"nominal|before (?:any )?rounding|ignoring rounding")
BELOW_CAP = _any(
    r"(?:below|under|within|up to|short of) the (?:cap|win cap|limit|maximum win)",
    r"(?:unless|until) (?:the|a) cap(?: \w+)?|uncapped",
)
CONTRIBUTION = _any(
    r"contribut\w+|accounts? for|comes? from|makes? up|share|of (?:the|its) (?:total )?(?:rtp"
    r"|return)"
)
AVERAGE = _any(
    r"statistically|average[sd]?|mean|expect(?:ed)?|long (?:run|term)|over time|theoretical"
    r"(?:ly)?|every|each"
)

# What a chance is of.
TOP_PRIZE = _any(
    rf"{_MOST} (?:(?:possible|potential|total|single|available|achievable|cash|round"
    rf"|theoretical) ){{0,2}}{_PRIZE}",
    r"maxwin|win (?:cap|limit|potential|ceiling)|pay ?out (?:cap|limit)|(?:the|a) cap|the max"
    r"(?:imum)?(?= is| once|$)",
)
JACKPOT = _any(r"jackpots?|progressive")
FREE_SPINS = _any(r"free ?(?:spins?|games?)|bonus spins|fs")
HOLD_AND_WIN = _any(r"hold (?:and|&|'?n'?) (?:win|spin)|re ?spins?")
BONUS = _any(r"bonus(?:es)?|features?(?! an? | up | \d)|scatters?|trigger(?:s|ed|ing)?")
BELOW_STAKE = _any(
    rf"(?:less|smaller|lower) than {_STAKE}|(?:below|under) {_STAKE}",
    r"less than (?:you|they|was) (?:bet|staked?|wager(?:ed)?)|loss(?:es)? disguised as "
    r"(?:a )?wins?",
)
AT_MOST_STAKE = _any(
    rf"(?:no more than|at most|at or below|(?:less than|below) or equal to) {_STAKE}"
)
ABOVE_STAKE = _any(
    rf"(?:more|bigger|larger|greater|higher) than {_STAKE}|(?:above|over|exceeds?) {_STAKE}",
    r"more than (?:you|they) (?:bet|staked?)|(?:a|in|net) profit|profitable",
)
STAKE_BACK = _any(rf"at least {_STAKE}|{_STAKE} (?:back )?or more")
INSTANT = _any(
    r"instant(?:ly|aneous)?|insta|immediate(?:ly)?|at once|straight away|right away|(?:at|on) "
    r"(?:the (?:very )?(?:start|beginning)|take ?off|launch)"
)
ANY_WIN = _any(
    r"(?:hit|win|strike) (?:frequency|rate|ratio|freq)|(?:any|a|some) (?:win|prize|pay ?out"
    r"|winner)",
    rf"winning (?:{_ROUNDS}|combinations?)|{_ROUNDS} (?:\w+ ){{0,2}}?(?:wins?|pays?|winners?"
    r"|winning)",
    r"(?:pays?|wins?|winning|returns?) (?:something|anything)",
)
WIN = _any(
    r"win(?:s|ning|ners?)?|won|pays?|paying|paid|hits?|prizes?|pay ?outs?|safe(?:ly)?|succe\w+"
)
LOSE = _any(
    r"los(?:e|es|ing|t|s|ses|ers?)|nothing|dead|blanks?|empty|miss(?:es|ing)?|fail(?:s|ing|ure)?",
    r"(?:hit|hits|hitting|find|finding|reveal|revealing|uncover|uncovering|strike|striking|is"
    r"|being|on|pick|picking) an? (?:mine|bomb)",
    r"explod\w+|blow(?:s|ing)? up",
)
BUST = _any(r"bust(?:s|ing|ed)?|crash(?:es|ed|ing)?|ends?|ending|stops?|fl(?:y|ies) away|bursts?")
NOT = _any(r"not|no|never|\w+n't|cannot|without|non|neither|nor")
CLEARS = _any(
    r"clear(?:s|ed|ing)? (?:the|a) (?:whole |entire |full )?(?:board|field|grid)|full clear",
    r"(?:all|every) (?:of )?(?:the )?(?:safe tiles?|safe squares?|gems?|diamonds?|stars?)",
)

# What a multiple or a sum of money is.
MAX_WIN = _any(
    TOP_PRIZE.pattern,
    r"cap(?:s|ped)?|limit(?:s|ed)?|ceiling|(?:tops?|max(?:es)?) out|max(?:imum)?|potential",
    rf"{_MOST} (?:(?:possible|available) )?(?:multiplier|cash ?out|coefficient)s?|all the way",
    r"(?:ris|climb|go|grow|soar|fl[yi])\w* (?:up )?to|(?:automatically|auto) (?:ends?|stops?)|"
    r"(?:ends?|stops?|cashed out) automatically",
    r"the most (?:\w+ ){0,5}?(?:win|pay|get|won|paid)s?",
)
CAP = _any(r"cap(?:s|ped)?|limit(?:s|ed)?")
MULTIPLIER = _any(r"multipli\w+|coefficients?|odds")
PRIZE = _any(
    _PRIZE,
    r"into|up for grabs|awaits?|winning|won|pays|paid|paying|cash(?:es|ed|ing)? ?outs?|bag|scoop"
    r"|grab|land|earn"
    r"|take home|walk away|get|collect|worth",
)
OF_STAKE = re.compile(rf" ?(?:of )?{_STAKE}")
ON_TOP = _any(rf"net(?! ?ent)|on top|(?:plus|besides|in addition to|as well as) {_STAKE}")
PROFIT = _any(r"profits?", ON_TOP.pattern)
LOST = _ending(r"los(?:e|es|t|ing)(?: your| all)?|loss(?:es)?|forfeit(?:s|ed)?|down")
# "Wins above 100x are ..." marks where a rule starts, and promises no such win.
WINS_PAST = re.compile(
    r"\b(?:(?:any|an?|each|every|single|your) (?:win|prize|pay ?out|multiplier|amount|profit)"
    r"|wins|winnings|prizes|pay ?outs|multipliers|amounts|profits|rounds|anything)"
    r"(?: (?:of|that|which|is|are|worth|would))* (?:over|above|beyond|exceed(?:s|ing)?"
    r"|in excess of|(?:more|greater|higher|larger|bigger) than|at least|(?<=of ))\s*$"
)
BETS_PAST = re.compile(r"\b(?:bets|stakes|wagers)(?: of)? (?:over|above|below|under|\w+ than) $")
_GOES_ON = rf"(?: (?:of )?{_STAKE})?(?: or (?:more|higher))?,? "
THEN_A_RULE = re.compile(
    rf"{_GOES_ON}(?:is|are|may|must|will|can|cannot|can't|needs?|requires?|counts?|appears?"
    r"|shows?|gets?|triggers?)\b(?!.{0,20}\b(?:possible|won|grabs|yours|available|waiting|reach))"
)
THEN_CAPPED = re.compile(
    rf"{_GOES_ON}(?:it )?(?:is|are|will be|gets?) (?:\w+ly )?(?:capped\b|"
    r"(?:paid(?: out)?|cut|reduced|limited|settled|rounded down) (?:at|to|as) "
    r"(?:x?[€$£]?\d|the (?:cap|limit|max)|th(?:is|at) (?:amount|figure|limit)))"
)
COST = _any(
    r"costs?|costing|price[ds]?|(?:buy|bought|purchased?|buying)\b.{0,50}\bfor|for an extra"
)
MEDIAN = _any(r"median")
MEAN = _any(r"average[sd]?|mean")
ONE_PAY = _any(r"symbols?|of a kind|scatters?|coins?|tumbles?|cascades?")
WILD = _any(r"wilds?")
CASH_OUT = _ending(
    r"cash(?:es|ed|ing)? ?outs?(?: target| point)?(?: set)?(?: at)?|targets?(?: multiplier)?"
    r"(?: at)?|targeting|aim(?:ing)? (?:for|at)|at|for|on"
)
STAKE = _any(r"stakes?|bets?|wagers?|betting|play(?:able)? (?:from|for)|spins? from")
STD_DEV = _any(r"standard deviation|std\.? dev|sigma")
RETRIGGER = _any(
    r"re ?trigger\w*|extra|additional|more(?= free| spins)|further|adds?|another|again"
)

# Numbers that set the scene.
MINES = re.compile(r"[ -](?:(?:hidden|active) )?(?:mines?|bombs?)\b")
PICKS = re.compile(
    r"(?:st|nd|rd|th)?[ -](?:(?:safe|successful|correct|consecutive|straight|clean|lucky|good"
    r"|winning|"
    r"revealed|opened|open) ){0,2}(?:picks?|gems?|diamonds?|stars?|tiles?|squares?|cells?|clicks?|"
    r"reveals?|steps?|moves?|crystals?|box(?:es)?|guess(?:es)?|selections?|safes?|hits?|fields?)\b"
)
ROUND_ENDS = _ending(
    r"(?:crashe[sd]|bust(?:s|ed)|bursts|ends|ended|stops|stopped|explode[sd]|fl(?:ies|ew) (?:away"
    r"|off)|crash point(?: is| was)?)(?: at| of)?",
    r"reache[sd]|(?:climbs|climbed|rises|flies|gets|goes|continues|carries)(?: on)? to",
)
BOARD = _any(
    r"grid|board|field|layout|has|have|there are|among|of the|out of|consists|contains|played on"
)
PICKED = _any(
    r"safe\w*|pick\w*|reveal\w*|open\w*|uncover\w*|clear\w*|find\w*|flip\w*|turn\w*|after|surviv\w+"
)
SCATTERS = re.compile(r"(?:\+| or more)? (?:[a-z]+ )?(?:scatters?|bonus symbols?)\b")
WITHIN = _ending(r"within|(?:in|over|during)(?: the(?: first| next)?| any| your first)?")
STAKE_BEFORE = _ending(
    r"(?:for|of|on|from|in|out of) (?:every|each)|every|each|per",
    r"(?:stake|bet|wager|staking|betting|wagering)s?(?: of| is| size)?|turn",
)
STAKE_AFTER = re.compile(
    r" (?:(?:that )?(?:you|they|is|players?|of|in) )?(?:(?:max(?:imum)?|min(?:imum)?|total) )?"
    r"(?:stake[ds]?|bets?|wager(?:s|ed)?|spins?|played|spent|put in)\b"
)
PER_UNIT = _any(
    r"(?:per|every|each|on the|in the|to the|on a) (?:single )?(?:euro|dollar|pound|unit|credit"
    r"|coin|[€$£](?!\d))"
)
COUNTED = {
    "ways": re.compile(
        r"\+?[ -](?:(?:possible|different|winning|win|pay|fixed|active|exciting|unique) )?(?:"
        r"(?:mega|bet|pay|win)?ways?|(?<=winning )combinations)\b"
    ),
    "paylines": re.compile(
        r"[ -](?:(?:fixed|active|adjustable|selectable) )?(?:(?:pay|win|bet|winning) ?)?-?lines?\b"
    ),
    "free_spins": re.compile(
        r" (?:(?:extra|additional|more|further) (?:free )?|free ?|bonus )(?:spins?|games?)\b"
    ),
    "reels": re.compile(r"[ -]reels?\b"),
    "rows": re.compile(r"[ -]rows?\b"),
    "decimals": re.compile(r" decimal(?:s| places?)\b"),
}
LABELLED = {
    "ways": _any(r"(?:mega|bet|pay|win)?ways(?: to win)?"),
    "paylines": _any(r"(?:pay|win|bet) ?lines|lines"),
    "reels": _any(r"reels"),
    "rows": _any(r"rows"),
}
PART_OF_REELS = _ending(r"(?<!played )on|across|from|first|last|least|all|any|middle|in|or|to")

# Modes.
BUY = _any(
    r"(?:bonus|feature) (?:buy|purchase)s?|buy (?:bonus|feature|in|option|mode|pass)|bought"
    r"|purchased",
    r"(?:buy|buys|buying|purchase|purchasing)(?: into)?(?: (?:the|a|your way into the))?"
    r"(?: free spins| bonus| feature)*",
)
ANTE = _any(
    r"ante(?: bet)?|double chance|extra (?:bet|chance)|(?:bet|bonus|feature) boost(?:er)?"
    r"|side bet|enhanced bet"
)
OTHER_MODE = re.compile(
    r"\b(?!(?:this|that|the|any|each|every|game|a|one|which|bet|by|per|on)\b)[a-z]+ mode\b"
)
BASE_MODE = _any(r"(?:base|normal|standard|regular|default) (?:mode|play|bet(?= mode))")
BASE_GAME = _any(r"(?:base|main|normal|standard|regular) ?game|base (?:spins?|rtp|hit)|line wins")
EVERY_MODE = _any(
    r"(?:all|every|each|any|both|either|whichever|across(?: the)?|regardless of(?: the)?"
    r"|whatever the"
    r"|depending on(?: the)?) (?:\w+ )?modes?|with or without|whether or not"
)
INCLUDING = _any(
    r"(?:includ(?:ing|es)|incl\.?|counting|inclusive of) (?:the |all |any )?(?:[a-z]+)(?: spins"
    r"| rounds?| games?| features?| wins)?"
)
WITHOUT = _any(
    r"(?:without|excluding|before|outside)(?: of)? (?:the |any )?(?:free spins|bonus(?:es)?"
    r"|features?)"
)
IN_BONUS = _any(
    r"(?:during|in|inside|within) (?:the |a |each )?(?:free ?(?:spins|games)|bonus|feature)"
)
ONE_SPIN = _any(r"(?:single|one) (?:base(?: game)? )?spin")
ALWAYS = _any(r"always|(?:every|each|all|any) spins?|fixed|at all times|constant")

# How the number bounds the figure. The first that fits is taken.
_NEGATIVE = r"(?:no|not|never|\w+n't|cannot|nothing)(?: \w+){0,6}?"
_MORE = (
    r"(?:(?:more(?: often| frequently| likely)?|higher|greater|bigger|larger|better) than|over"
    r"|above|exceed(?:s|ing)?|beyond|past)"
)
_LESS = (
    r"(?:(?:less(?: often| frequently| likely)?|lower|fewer|smaller|worse|rarer) than|under|below"
    r"|beneath)"
)
RELATION_BEFORE = (
    ("at_most", _ending(rf"{_NEGATIVE} {_MORE}|at most|at or below|<=|≤")),
    ("at_least", _ending(rf"{_NEGATIVE} {_LESS}|at least|at or above|a minimum of|>=|≥")),
    ("just_over", _ending(rf"(?:just|a little|a bit|slightly) {_MORE}")),
    ("nearly", _ending(r"nearly|almost|just (?:under|below|short of|shy of)")),
    (
        "up_to",
        _ending(r"up ?to|as (?:much|high|many|big|large|often) as|a maximum of|max(?:imum|\.)?"),
    ),
    (
        "lowest",
        _ending(
            r"as (?:low|little|few|small) as|down to|start(?:s|ing)? (?:at|from)|from|min(?:imum"
            r"|\.)?"
        ),
    ),
    ("over", _ending(_MORE, r"in excess of|upwards of|north of|>")),
    ("under", _ending(_LESS, r"before(?: (?:it |they )?(?:reach|hit)\w*)?|short of|<")),
    (
        "about",
        _ending(
            r"about|around|roughly|approx(?:imately|\.)?|circa|ca?\.|some|close to|near|~|≈"
            r"|typically"
        ),
    ),
    ("is_not", _ending(r"not|isn't|never|rather than|instead of")),
)
RELATION_AFTER = (
    (
        "at_least",
        re.compile(
            r"\+|(?: (?:your|the) (?:stake|bet))? (?:or|and) (?:more|higher|better|above|over"
            r"|greater|up|beyond|bigger)\b| at least\b"
        ),
    ),
    (
        "at_most",
        re.compile(
            r"(?: (?:your|the) (?:stake|bet))? (?:or|and) (?:less|lower|below|under|fewer"
            r"|worse)\b| at most\b"
        ),
    ),
    ("about", re.compile(r"(?: \w+)?,? \(?(?:or so|approx\w*|roughly|give or take)\b|-?ish\b")),
)
HIGHEST = _any(r"max(?:imum)?|highest|best|top|peaks?|at best")
LOWEST = _any(r"min(?:imum)?|lowest|worst|smallest")
AT_END_STAKE = _any(r"(?:at|with|on) (?:the )?(?:max|min)\w* (?:bet|stake)")
BEST_PLAY = _any(r"(?:optim(?:al|um)|best|perfect) (?:play|strategy)|played optimally")
VARIES = _any(r"rang(?:es?|ing)|var(?:y|ies|ying)|depend(?:s|ing)|from")

# Words that make it another figure than the game's own, or one that no rule here works out.
BEYOND_THE_RULES = _any(
    r"of (?:all |our |the |your )?(?:losses|players|people|customers|sessions|users|wins|winning "
    r"(?:spins"
    r"|rounds)|bonuses|bonus rounds)",
    r"(?:players|people|customers|sessions) (?:in|out of)",
    r"(?:per|an|each|every|this|last|past|next|your first) (?:session|hour|day|night|week|month"
    r"|year|visit|deposit)",
    r"today's|tonight's|yesterday|daily|weekly|hourly|monthly|observed|recorded|so far|live rtp",
    r"(?:wins?|multipliers?) (?:today|of the (?:day|week|month))",
    r"used to"
    r"|previously",
    r"deposit\w*|cash ?back|wagering requirements?|welcome|gamble feature|line bet|bet per line"
    r"|per line",
    r"exactly (?:at|on|@)|at exactly(?! 1(?:\.00?)?x)|after (?:a|an|each|every) (?:loss|win"
    r"|losing)",
)
DISBELIEF = _any(r"false|untrue|myth|wrong(?:ly)?|nowhere|hardly|far from|unlike|claims? that")
OFTEN = _any(
    r"(?:every|each|all|most) (?:single )?(?:rounds?|players?|bonus(?:es)?|wins?|wilds?|symbols?"
    r"|flights?)",
    r"always|often|easily|regular(?:ly)?|frequent(?:ly)?|usual(?:ly)?|typical(?:ly)?|guarantee\w*",
)
LOOSE_COMPARISON = re.compile(
    r"\b(?:\w+ than|above|below|beyond) (?:(?!(?:is|are|stake|bet)\b)\w+ ){0,3}$"
)
BY_A_MARGIN = re.compile(r"\b(?:far|well|way|much) (?:above|below|over|under|\w+ than) $")
EACH_PAY = _any(r"(?:each|every|per|one) (?:wild|symbol|coin|scatter|line|way)")
OTHER_GAMES = _any(
    r"industry|competitors?|other (?:games|slots|casinos|versions?)|(?:most|typical) slots?"
)
BEYOND_A_CHANCE = _any(
    r"re ?trigger\w*|wilds?|symbols?|tumbles?|cascades?|win(?:s|ning)? big|surviv\w+ an|big wins?"
    r"|mega wins?|huge wins?|super"
    r"|mini|minor|major",
    r"streaks?|back to back|twice|ahead|break(?:ing)? even|next (?:pick|tile|click)",
)
CERTAIN = _any(
    r"always|guarantee\w*|sure|certain(?:ly)?|every (?:single )?(?:time|player)|each player"
    r"|everyone|without fail"
)
IN_A_ROW = _any(r"in a row|consecutive\w*|straight")
NOT_AS_PAID = _any(
    r"(?<!provably )(?:fair|true|raw|unrounded|break even|zero edge) (?:multipliers?|pay ?outs?"
    r"|odds|price|value|prize|game would)",
    r"(?:before|without|with no|ignoring) (?:the |a |any )?(?:house )?(?:edge|margin|rounding)",
)
ANOTHER_PICK = _any(r"next|another|one more|further|previous|the last|the final")
HITS_A_MINE = _any(
    r"(?<!not )(?<!n't )(?<!never )(?<!until you )(?<!before you )hits? a (?:mine|bomb)"
)

# What a help screen speaks of besides the maths.
CONTROL = _any(
    r"press(?:es|ing)?|buttons?|sliders?|(?:hot|arrow) ?keys?|space ?bar|menu|settings?|default",
    r"auto ?(?:play|bet|spin)s?|turbo|controls?|stops? (?:on|if|when|once|after)|halv(?:e|es|ing)",
    r"(?:loss|session|spending|single win) limits?|on (?:loss|win)|take profit|stop loss",
    r"(?:increase|decrease|raise|lower|reduce|change|adjust)s? (?:\w+ ){0,3}?by",
    r"history|chat|tabs?|leaderboards?|counter|animations?|celebrat\w+|banners?|notif\w+",
    r"(?:is|are) (?:shown|displayed|highlighted|listed|marked|colou?red|announced)",
)
OTHER_PAYMENT = _any(
    r"rake ?back|rebates?|commissions?|fees?|tax(?:es|ed)?|refund\w*|free bets?|loyalty|vip",
    r"affiliates?|referrals?|withdraw\w+|malfunctions?|cancell?ed|void(?:s|ed)?|disconnect\w*",
    r"tournaments?|promo(?:tion)?s?|tips? (?:of|to)",
)
SIDE_GAME = _any(
    r"(?:the|a|each|to|may|can|be|card|ladder) gambled?(?! responsibl| with| more)",
    r"^\s*gamble\s*$",
    r"gamble (?:feature|game|round|option|button|ladder|limit|your win\w*)"
    r"|double (?:up|or nothing)",
    r"risk game|suits?(?! (?:you|your|all|every|any|players))|card colou?r|red or black",
)
EXAMPLE = _any(r"examples?|for instance|e\.g|suppose|imagine|(?:let's|let us) say|say you")
SUPPOSING = _any(r"if|when(?:ever)?|unless|should|in (?:the )?(?:case|event)")
THE_GAME = _any(r"(?:game|slot) (?:has|offers|uses)|all|fixed|to win")
COVERS = _ending(
    r"cover(?:s|ing)?|spans?|fills?|land(?:s|ing)? on|(?:a|each|one) win on|needs?|requires?",
    r"the (?:middle|centre|top|bottom|remaining|other|outer|leftmost|rightmost)|playing",
)
ONE_WIN = _any(r"on reel (?:\d|one|two)|(?:each|every|per) way")
A_CHANGE = re.compile(r"\b(?:by|less|minus) $")
A_STEP = _ending(r"(?:the|in|a) (?:steps?|increments?)(?: size)?")
SEVERAL_BETS = _any(r"(?:2|two|both) bets|combined")
OF_ALL_STAKES = re.compile(r" of (?:(?:all|the|total) )*(?:stakes|bets|wagers|money|turnover)\b")
SOME_OF = re.compile(r"[ -]\w+ (?:or (?:more|fewer)|at (?:once|the same time))\b")
OF_ANOTHER_SUM = re.compile(
    r" of (?:the|your|its|that|a|each|any) (?:(?:house|casino)(?:'s)? )?(?:edge|advantage|margin"
    r"|fair|true|win|winnings|profit|prize|jackpot|pot|balance|multiplier)\b"
)
LONG_RUN = _any(r"statistically|average[sd]?|expected|long (?:run|term)|over time|theoretical\w*")
NAMES_THE_TOP = _any(
    TOP_PRIZE.pattern,
    rf"{_MOST} (?:multiplier|cash ?out|coefficient)|capped",
    rf"{_PRIZE} (?:\w+ ){{0,2}}(?:up to|limited)",
)
OWN_LIMIT = _any(
    r"(?:set|choose|enter|select)s? (?:\w+ ){0,3}limit|your (?:own )?win limit|single win limit"
)
# A clause with nothing but these beside its number goes on from the one before.
GLUE = _any(
    r"an?|the|it's|its|it|this|that's|that|which|is|are|be|was|and|or|but|of|to|in|on|at|for|with"
    r"|when|if",
    r"you|your|i\.e|so|equal|equals|equivalent|about|around|roughly|approximately|approx|just"
    r"|only|up|while",
    r"ris(?:es|ing)|fall(?:s|ing)|drop(?:s|ping)|increas(?:es|ing)|becomes|active|activated"
    r"|enabled|using",
    r"use|mode|option|feature|bet|stake|total|overall|average|not|rather|than|instead|spins?"
    r"|rounds?|as|high",
    r"low|least|most|over|under|from|between|min(?:imum)?|max(?:imum)?|lowest|highest|per|off"
    r"|game|has|answer|more|higher|respectively",
)
