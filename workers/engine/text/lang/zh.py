"""Chinese words that tie clauses together. A false match only keeps a clause, so the lists are wide."""

import re

_NOT_NEGATIONS = re.compile(
    "对不对|是不是|不仅|不但|不过|不断|不少|不错|差不多|不管|不论|无论|非常|未来|南非|非洲|是否|"
    "[特分区类级个性识告差]别|别人|别的"
)
_NEGATION = re.compile(
    "[不没沒无無未非否别別勿莫毋甭]|拒|禁止|严禁|嚴禁|停止|取消|缺乏|难以|難以|免于|避免|防止|排除|除外|除了|驳|駁|"
    r"谣|謠|虚假|虛假|(?<![a-z])(?:not?|never|without)(?![a-z])",
    re.IGNORECASE,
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
ATTRIBUTION = re.compile(f"{_SAYS}|(?<![数數证占])[据據]|按照|依照|涉嫌|疑似|可能|或许|也许")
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

# These tie a clause to the one before, and go when that one does.
CONNECTIVE = re.compile(
    "^(?:(?:但是|但|可是|然而|不过(?![是如\\d一二两三])|所以说|所以|因此|于是|而且|并且|另外(?![的几\\d一两三四五])|此外|同时|然后|那么(?=[我你这在对])|"
    "也就是说|就是说|就是(?=[我你他她它这])|那(?=[我你他她它这其]))呢? ?)+"
)
# Whole clauses that say nothing, and hesitations inside one.
EMPTY = re.compile(
    "(?:[嗯呃啊哦好]|好的|对|对吧|那么?|然后|其实|就是|所以|这个|那个|首先|另外|此外|同时|呢|OK| )*"
)
HESITATION = re.compile("其实|[嗯呃]|(?<=的)这[个种](?=..)|[呢啊]$")


def negates(text: str) -> bool:
    return bool(_NEGATION.search(_NOT_NEGATIONS.sub(" ", text)))
