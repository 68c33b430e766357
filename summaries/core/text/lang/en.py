"""English word classes. All are in lower case, except those that are told by their capital."""

from summaries.core.text.lang import words

# Function words
ARTICLES = words("a an the")
POSSESSIVES = words("its his her their our my your")
PRONOUNS = words("he she it they him her them his its their that this these those there then one ones")
QUESTION_WORDS = words("who whom whose what which when where why how")
PREPOSITIONS = words("about as at by for from in into of on over to with")
COORDINATORS = words("and or but")
SUBORDINATORS = words("after although because before since when whereas while")
AUXILIARIES = words("is are was were has have had do does did will would can")
MODALS = words("can cannot could may might must shall should will would")

# Words that change whether a statement holds
NEGATIONS = words("not no never neither nor none nobody nothing cannot")
DENIALS = words(
    "deny denies denied denying refuse refuses refused refusing declined_to fails_to failed_to unable "
    "untrue unfounded"
)
PRIVATIVES = words(
    "without fail fails failed failing unlikely false falsely wrongly"
)  # only some uses negate
EXCLUSIONS = words(  # in a heading, they negate the list under it
    "avoid banned don'ts don’ts excluded excludes exclusions forbidden myths out_of_scope prohibited "
    "prohibitions rejected"
)
ALLEGATIONS = words("allege alleges alleged allegedly alleging reportedly accused suspected supposedly")
CONDITIONS = words("if unless provided_that as_long_as on_condition except")
IDIOMS = words("not_only not_just no_doubt no_matter nothing_but as_if")  # exceptions to the above

CHANGES = words(
    "instead no_longer now after_all actually cancelled canceled revised amended changed moved replaced "
    "replaces mistake wrong ignore dropped"
)
RETRACTIONS = words(
    "correction corrected correct_figure withdrawn withdraw withdrew postponed disregard rejected defeated "
    "reverted reversed rescinded scrap scrapped"
)
FORMER_VIEWS = words(
    "originally at_first as_proposed would_have assumed_that hypothesized hypothesised we_proposed "
    "we_expected had_planned had_expected had_intended had_hoped had_proposed"
)
EXCEPTIONS = words("However Except Unless Notwithstanding Provided")

# Words that tie a sentence to the one before
CONNECTIVES = words(
    "However Moreover Furthermore In_addition Additionally Also Thus Hence Therefore Finally Meanwhile "
    "Nevertheless Nonetheless Instead Consequently Accordingly For_example For_instance In_contrast "
    "On_the_other_hand"
)
CONNECTIVES_BEFORE_COMMA = words(
    "Indeed In_fact In_particular Specifically Second Third Next Similarly Likewise Still Further"
)
SENTENCE_OPENERS = words(
    "A An The This That These Those There I It Its He His She Her We Our You They Their My But And However "
    "In On At As If When After So Now What How Why"
)

TIME_LIMITS = words(
    "by before until till within later_than due deadline close closes expire expires ends "
    "closing_date due_date"
)
WEEKDAYS = words("monday tuesday wednesday thursday friday saturday sunday")
MONTHS = words("january february march april may june july august september october november december")
BEFORE_NUMBERS = words(  # abbreviations. Those with a capital are ordinary words without it
    "approx apt Art bldg ca ch chap chs cl col dept Doc est exh ext incl inv max No nos p para paras pg pp "
    "Pub ref reg regs rept res rev rs s sch sched sec secs sect ss stat subs subsec tel ver vol vols"
)
HONORIFICS = words("mr mrs ms dr prof sir")
