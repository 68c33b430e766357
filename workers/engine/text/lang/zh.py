"""Chinese word classes. Most are patterns, since the text has no spaces.

The lists favour recall: a false match mostly just keeps a clause, or stops a source counting as backing.
"""

import re

NUMERALS = "零〇一二两三四五六七八九十百千万亿萬億"
MEASURE_WORDS = "人名位间栋户所辆级元死伤成倍"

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
CONSEQUENCE = re.compile("^那|^[^，]{0,6}?(?:就(?!是)|则|則|才|便|都|也|将|將)")
_SAYS = (
    "表示|认为|認為|觉得|覺得|指出|强调|強調|透露|介绍|介紹|报道|報道|報導|显示|顯示|表明|发现|發現|宣布|宣佈|承诺|承諾|"
    "预计|預計|预测|預測|估计|估計|相信|怀疑|懷疑|质疑|担心|警告|建议|建議|呼吁|要求|希望|计划|打算|声明|指控|否认|否認|"
    "承认|回应|回應|告诉|告訴|提到|写道|坦言|直言|爆料|主张|看来|看來|获悉|消息|传闻|网传|(?<![名简职对])[称稱]|"
    "(?<![来是如以])[说說]|(?<!来)[讲講]"
)
ATTRIBUTION = re.compile(f"{_SAYS}|(?<![数數证占])[据據]|按照|依照|{ALLEGATIONS}|可能|或许|也许")
ENDS_IN_SAYING = re.compile(f"(?:{_SAYS})[了道]?$")
# A clause that only sets the scene for the next one.
SETTING = re.compile(
    "^(?:针对|为了|为(?=[了解提研探实满使])|随着|基于|通过|采用|利用|运用|结合|虽然|尽管|由于)"
)
UNFINISHED = re.compile(
    "^而?(?:在|从|对于|关于|至于|作为|根据|据|按照|经过|除了|自|截至|以|当)|不仅|不但|一方面|"
    "(?:来说|来讲|而言|是|的话|方面|以来|期间|当中|过程中|里[边面]|这块)$|^[^是]*的$"
)
REASON = re.compile("^(?:因为|因為)")
REFERS_BACK = re.compile("^(?:[他她它其该該此]|这(?!个)|這|同比|环比|同期|分别|前者|后者)")
SPEAKER_OR_HEARER = re.compile("^(?:[我你咱]|大家|本文|本报告)")

# Connectives that tie a clause to the one before. They are removed if that one is dropped.
CONNECTIVES = (
    "(?:但是|但|可是|然而|不过(?![是如\\d一二两三])|所以说|所以|因此|于是|而且|并且|另外(?![的几\\d一两三四五])|此外|同时|然后|那么(?=[我你这在对])|"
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
