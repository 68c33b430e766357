"""Chinese word classes. Most are patterns, since the text has no spaces.

The lists favour recall: a false match mostly just keeps a clause, or stops a source counting as backing.
"""

import re

NUMERALS = "零〇一二两三四五六七八九十百千万亿萬億"
MEASURE_WORDS = "人名位间栋户所辆级元死伤成倍"

MODALS = "应当|应该|应|必须|须|可以|可|能够|能|将会|将|会|要|需要|有权|不得|不予"
# Signs that a clause reports something. A bare 员工迟到三十分钟 may instead set a condition.
ASSERTS = (
    "[了已曾将是为称说]|正[在式]|包括|召开|举行|^(?:[我咱]|大家)|[今昨去明][天日年]|\\d+月|同比|"
    "^(?!.*(?:超过|达到|低于|高于|以上|以下|满|逾)).*\\d(?![\\d.]*个?[天日月年周分小次工])"
)
# What a rule or a contract makes of a case.
OBLIGATIONS = (
    "(?<![供响反适回效对相答])应(?![用急对届])|[须須]|(?<![许认])可(?![能是靠见持再支])|"
    "有权|不得|予以|不予|视为|一律"
)
# jieba's dictionary gives a word one tag. These are the common ones whose tag misleads about a clause.
TAG_CORRECTIONS = {
    word: tag
    for tag, listed in {
        "d": "仍 很 较 且 虽 同比 环比 累计 合计 共计 依法 分别 一般",
        "p": "经 往 受 按 每",
        "f": "时 内",
        "b": "人均",
        "r": "全部",
        "n": "收入 支出 进度",
        "v": "同意 达 为 协商",
    }.items()
    for word in listed.split()
}
SHORT_VERBS = frozenset("是有为到来去说使让达占含需做看用称属给")  # others also end nouns, as 站 does
# Each negates or enables the next word, in a compound (非营利组织) as often as in a clause.
PREFIXES = frozenset("可非无未不")
# Words of one character that jieba's guesser joins to a neighbour, as in 从市 and 现将.
NEVER_IN_NAMES = frozenset("从由将共比更已这那各该为是在对把被也就都的了与及或并等较仍须据时")

NEGATIONS = "不(?!同)|不同意|[没沒无無未]"
DENIALS = "拒|否认|否認|禁止|严禁|嚴禁|驳|駁|谣|謠"
# Only some uses of these negate.
PRIVATIVES = "不同|[非否别別勿莫毋甭]|停止|取消|缺乏|难以|難以|免于|避免|防止|排除|除外|除了|虚假|虛假"
ALLEGATIONS = "涉嫌|疑似"
# Words that hold a character of negation, and negate nothing.
IDIOMS = (
    "对不对|是不是|差不多|不[仅但过断少错管论幸久]|无[论锡线数]|无人机|非[常洲]|南非|未来|是否|"
    "[特分区类级个性识告差]别|别[人的墅]"
)
CONDITION = re.compile(
    "如果|如若|如(?=[有需遇未不无能因])|假如|假设|假設|假使|假定|倘|若(?!干)|只要|只有|除非|一旦|一经|万一|萬一|要是|"
    "即使|即便|哪怕|就算|无论|無論|不管|不论|前提|条件|條件|情况下|情況下|否则|否則|(?<![这那][个样边块])的[话話]|"
    "(?:^当.*|[^小同及暂临实]时|時|时候|[之以]?[后後前])$|^(?:仅|僅|只)限|为准|单位$"
)
CONSEQUENCE = re.compile("^那|^[^，]{0,6}?(?:就(?!是)|即|则|則|才|便|都|也|将|將)")
_SAYS = (
    "表示|认为|認為|觉得|覺得|指出|强调|強調|透露|介绍|介紹|报道|報道|報導|显示|顯示|表明|发现|發現|宣布|宣佈|承诺|承諾|"
    "预计|預計|预测|預測|估计|估計|相信|怀疑|懷疑|质疑|担心|警告|建议|建議|呼吁|要求|希望|计划|打算|声明|指控|否认|否認|"
    "提醒|回忆|决定|规定|约定|"
    "承认|回应|回應|告诉|告訴|提到|写道|坦言|直言|爆料|主张|看来|看來|获悉|消息|传闻|网传|(?<![名简职对])[称稱]|"
    "(?<![来是如以])[说說]|(?<!来)[讲講]"
)
ATTRIBUTION = re.compile(f"{_SAYS}|(?<![数數证占])[据據]|按照|依照|{ALLEGATIONS}|可能|或许|也许")
ENDS_IN_SAYING = re.compile(f"(?:{_SAYS})[了道]?$")
# A clause that waits for another, though it neither opens with a preposition nor lacks a verb.
UNFINISHED = re.compile(
    "^而?(?:为|随着|基于|通过|采用|利用|运用|结合|至于|作为|除了|截至|加上|鉴于|得益于|经)|"
    "虽|雖|尽管|儘管|固然|由于|由於|因为|因為|之所以|既然|不仅|不但|与其|一方面|一边|相比|"
    "(?<![超穿跨优卓])越(?![来南过])|告诉.{1,6}$|"
    "(?:来说|来讲|而言|是|的话|方面|以来|期间|当中|过程中|里[边面]|这块)$|^[^是]*的$"
)
# A clause that limits or explains the one before, which would mislead without it.
LIMITS = re.compile(
    "^(?:但|可是|然而|不过|只是|只不过|而是|而非|除|直[到至]|因为|因為|由于|由於|虽|雖|尽管|儘管|实[到际]|事实上)|"
    "后来|最终|[尚仍还]需|有待|[需须]经|"
    "却|卻|是因为|是由于|原因|为限$"
)
EXISTENCE = ("发生", "出现", "有")  # verbs for which a place serves as the subject
LIST_ITEM = re.compile(f"^(?:[{NUMERALS}]是|[第其][{NUMERALS}]$|首先|其次|[（(][\\d{NUMERALS}]+[）)])")
# Words that point to something said before, and adverbs that compare or continue it.
REFERS_BACK = re.compile(
    "[他她它]们?|其[中余]?|[该該此这這那].{0,2}|[对因为由如据从]此|上述|前述|[前后两二]者|双方|对方|另一.?|同期"
)
CONTINUES = frozenset(
    "也 则 還 还 又 却 亦 才 就 便 同样 只好 于是 从而 进而 随后 随即 次之 否则 反而".split()
)
SPEAKER_OR_HEARER = re.compile("^(?:[我你咱]|大家|本文|本报告)")

# Connectives that tie a clause to the one before. They are removed if that one is dropped.
CONNECTIVES = (
    "(?:但是|但|可是|然而|不过(?![是如\\d一二两三])|所以说|所以|因此|于是|而且|并且|另外(?![的几\\d一两三四五])|此外|(?:与此)?同时|然后|"
    "那么(?=[我你这在对])|"
    "也就是说|就是说|就是(?=[我你他她它这])|那(?=[我你他她它这其]))"
)
LEADING_CONNECTIVES = re.compile(f"^(?:{CONNECTIVES}呢? ?)+")
# Whole clauses that say nothing, and hesitations inside one.
EMPTY = re.compile(
    "(?:[嗯呃啊哦好]|好的|对|对吧|那么?|然后|其实|就是|所以|这个|那个|首先|另外|此外|同时|呢|OK| )*"
)
HESITATION = re.compile("其实|[嗯呃]|(?<=的)这[个种](?=..)|[呢啊]$")
# Characters that seldom carry a topic, alone or in a word.
STOP_CHARACTERS = frozenset(
    "的地得了着是在和与及或也都就又还而之这那些个我你您他她它们吗呢吧啊呀嘛哦嗯呃很么"
)
STOP_WORDS = frozenset(
    "我们 你们 他们 她们 它们 咱们 自己 大家 别人 这个 那个 这些 那些 这样 那样 这么 那么 "
    "这种 那种 这里 那里 这边 那边 这儿 那儿 这是 那是 什么 怎么 怎样 怎么样 什么样 为什么 哪些 "
    "哪个 哪里 如何 多少 其他 其它 其中 一个 一些 一种 一点 一下 一样 一直 一定 一般 一起 "
    "一块 一方面 另一方面 有些 有的 有点 某些 每个 各种 各位 所有 任何 很多 许多 因为 所以 因此 "
    "由于 于是 但是 可是 然而 不过 虽然 尽管 即使 如果 假如 只要 只有 除非 而且 并且 以及 "
    "或者 还是 还有 不仅 不但 而是 不是 就是 也是 都是 只是 甚至 此外 另外 同时 然后 接着 "
    "首先 其次 最后 总之 比如 例如 比如说 就是说 也就是说 所以说 的话 来说 来讲 而言 等等 之类 对于 "
    "关于 根据 按照 通过 经过 为了 除了 随着 作为 包括 针对 基于 以上 以下 之间 之前 之后 "
    "以前 以后 里面 上面 下面 当中 方面 时候 现在 目前 当时 刚才 刚刚 已经 曾经 正在 将会 "
    "仍然 依然 非常 特别 十分 比较 更加 其实 确实 真的 当然 可能 也许 应该 可以 能够 需要 "
    "必须 不能 不会 不要 没有 是否 是不是 进行 成为 具有 觉得 认为 表示 知道 看到 东西 事情 "
    "这件 对不对 好的 是的 谢谢 基本上 实际上 其余 本身 并不 不再 还要 就要 就会 会有 我要 我会".split()
)
