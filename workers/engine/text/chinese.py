"""Chinese words, their parts of speech and the stop list. Segmentation is jieba's."""

import warnings
from collections.abc import Iterator
from functools import cache
from typing import Any

_LONGEST_RUN = 200  # jieba's guesser of unknown words takes the square of a run's length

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


def segment(run: str) -> Iterator[str]:
    """The words of a run of Han characters. Joined, they give it back."""
    for start in range(0, len(run), _LONGEST_RUN):
        yield from _tokenizer().cut(run[start : start + _LONGEST_RUN])


def is_stop(word: str) -> bool:
    """A single character is nearly always a particle, a measure word or too vague to be a topic."""
    return len(word) == 1 or word in STOP_WORDS or STOP_CHARACTERS.issuperset(word)


def part_of_speech(word: str) -> str:
    """The word's usual tag in jieba's dictionary, such as "v" or "ns". Empty for an unknown word."""
    return _tags().get(word, "")


@cache
def _tokenizer() -> Any:
    with warnings.catch_warnings(action="ignore"):  # its patterns and imports are dated
        import jieba

    # Left to itself, jieba logs, and unmarshals a cache from the temp folder, where anyone could plant one.
    tokenizer = jieba.Tokenizer()
    tokenizer.FREQ, tokenizer.total = tokenizer.gen_pfdict(tokenizer.get_dict_file())
    tokenizer.initialized = True
    return tokenizer


@cache
def _tags() -> dict[str, str]:
    with _tokenizer().get_dict_file() as dictionary:
        return {word: tag for word, _, tag in (line.decode().split() for line in dictionary)}
