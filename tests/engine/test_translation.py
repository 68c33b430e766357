"""Writing and checking in another language than English, or than the source's."""

import random

import pytest
from babel.numbers import format_decimal

from summaries.core.errors import InputError
from summaries.core.languages import WRITTEN, language_asked_for
from summaries.core.request import Options, question_options
from tests.engine.fakes import FakeModels, ScriptedChat
from tests.engine.texts import HARBOUR, assert_sound
from workers.engine.checking.claims import Claim
from workers.engine.checking.support import UNMEASURED, by_rules
from workers.engine.pipeline import ask, summarize
from workers.engine.text.language import language_of_phrase
from workers.engine.text.notation import with_own_separators, without_myriads
from workers.engine.text.sentences import split_sentences
from workers.readers import read_text

ROOF = "Die Reparatur des Dachs kostet 6.200 Euro und beginnt am 4. Mai."
MINUTES = (
    f"Die Eigentümer haben sich am Montag im Gemeinschaftsraum getroffen. {ROOF} "
    "Der Vertrag mit der Reinigungsfirma wird nicht verlängert, weil sich viele beschwert haben. "
    "Die nächste Versammlung findet im Herbst statt, und der Verwalter lädt dazu schriftlich ein."
)
SOURCES = {
    "de": ROOF,
    "en": "The works cost 48.5 million euros, last eighteen months and start on 14 March.",
    "fr": "Les travaux coûtent 6 200 euros et durent dix-huit mois.",
    "zh": "工程将耗资4.85亿元，东侧码头将关闭十八个月，局长说“安全第一”。",
    "nl": "De haven kost 48,5 miljoen euro, maar de vissers krijgen geen vergoeding.",
}


def models_with(chat, languages=WRITTEN):
    models = FakeModels(languages=languages)
    models.rewriter = chat
    return models


def run(chat, text=MINUTES, method="pseudo-title", languages=WRITTEN, **options):
    document = read_text(text)
    summary = summarize([document], method, Options(20, **options), models_with(chat, languages))
    assert_sound(summary, [document], 20)
    return summary


def by_rules_across(source_language, language, text):
    source = SOURCES[source_language]
    return by_rules(Claim(text, (source,), language=language, source_language=source_language))


@pytest.mark.parametrize(
    ("source_language", "language", "text", "is_right"),
    [
        ("de", "en", "The repair costs €6,200 and starts on 4 May.", True),
        ("de", "en", "The repair costs 6.2 euros.", False),
        ("de", "en", "The repair starts on 4 March.", False),
        ("de", "de", "Das Dach kostet 6200 €.", True),
        ("de", "fr", "Le toit coûte 6 200 euros, à partir du 4 mai.", True),
        ("en", "de", "Der Bau kostet 48,5 Millionen Euro und dauert 18 Monate.", True),
        ("en", "de", "Der Bau kostet 48,5 Milliarden Euro.", False),
        ("en", "es", "Las obras duran dieciocho meses y empiezan el 14 de marzo.", True),
        ("en", "es", "Las obras empiezan el 14 de mayo.", False),
        ("fr", "en", "The works cost 6,200 euros and last 18 months.", True),
        ("fr", "en", "The works last 18 years.", False),
        ("zh", "en", "The quay will close for 18 months.", True),
        ("zh", "zh", "工程耗资４.８５亿元。", True),
        ("zh", "zh", "东侧码头将关闭十六个月。", False),
        ("zh", "zh", "局长说“工程安全”。", False),
    ],
)
def test_figures_and_dates_are_compared_by_value(source_language, language, text, is_right):
    assert (by_rules_across(source_language, language, text) is None) == is_right


@pytest.mark.parametrize("language", ["de", "es", "fr", "it", "pt"])
def test_any_amount_is_itself_in_english_and_no_other(language):
    generator = random.Random(language)
    for _ in range(40):
        amount = generator.randrange(1000, 10 ** generator.randint(4, 8)) + generator.choice((0, 0.25, 0.5))
        source = f"{format_decimal(amount, locale=language)} €"
        for claimed in (amount, amount * 10, amount + 1):
            text = f"It costs {format_decimal(claimed, locale='en')} euros."
            verdict = by_rules(Claim(text, (source,), source_language=language))
            assert (verdict is None) == (claimed == amount), (source, text)


def test_an_unmeasured_language_is_refused_by_rules_but_never_marked():
    assert by_rules_across("nl", "nl", "De haven kost 48,5 miljoen euro.") is UNMEASURED
    assert "negation" in by_rules_across("nl", "nl", "De vissers krijgen een vergoeding.").reasons[0]
    dutch = f"{SOURCES['nl']} De bouw begint volgend jaar en zal ongeveer twee jaar duren. " * 2
    summary = run(ScriptedChat("De haven kost 48,5 miljoen euro."), dutch, languages=("en", "nl"))
    assert [one.checks_passed for one in summary.sentences] == [None]
    assert "not been measured in this language" in summary.notes[-1]


def test_a_figure_that_was_copied_into_a_translation_gets_its_separators():
    assert with_own_separators("It costs €6.200.", "en", ROOF, "de") == "It costs €6,200."
    assert with_own_separators("Es kostet 6,200 €.", "de", "It costs €6,200.", "en") == "Es kostet 6.200 €."


def test_a_document_is_summarized_in_its_own_language_and_by_its_kind():
    chat = ScriptedChat(
        "Das Dach wird ab dem 4. Mai für 6.200 Euro repariert.", cued={"Which kind": "Minutes"}
    )
    summary = run(chat)
    assert (summary.language, summary.text) == ("de", chat.draft)
    assert "what was decided" in chat.prompts[1]
    assert chat.prompts[1].endswith("Write in German.")


def test_a_small_writer_translates_its_summary_and_what_fails_the_check_is_named():
    cleaning = "Der Vertrag mit der Reinigungsfirma wird nicht verlängert."
    english = {ROOF: "The roof repair costs 6.200 € and begins on 4 May.", cleaning: "It ends in 2031."}
    summary = run(ScriptedChat(f"{ROOF} {cleaning}", cued={"Translate": english.get}), language="en")
    [sentence] = summary.sentences
    assert (sentence.text, sentence.checks_passed) == (english[ROOF].replace("6.200", "6,200"), True)
    assert [source.quote for source in sentence.sources] == [ROOF]
    assert summary.language == "en"
    assert cleaning in summary.notes[0]


def test_a_large_writer_translates_as_it_writes():
    chat = ScriptedChat("The roof repair costs 6,200 euros [2].", is_large=True, cued={"Which kind": "other"})
    [sentence] = run(chat, language="en").sentences
    assert (sentence.checks_passed, sentence.sources[0].quote) == (True, ROOF)
    assert not any("Translate" in prompt for prompt in chat.prompts)


def test_myriads_are_written_out_for_a_translation():
    assert without_myriads("收入82万欧元，接待18.4万人次") == "收入820,000欧元，接待184,000人次"


@pytest.mark.parametrize(
    ("language", "text"),
    [("de", "Es kostet 6.800 € zzgl. Steuer."), ("es", "El contrato n.º 26 lo firmó D. Henrik Dalmau.")],
)
def test_an_abbreviation_of_another_language_ends_no_sentence(language, text):
    assert split_sentences(text, language) == [(0, len(text))]


def test_a_method_that_copies_says_that_it_did_not_translate():
    assert "could not be put into English" in run(ScriptedChat(""), method="lead", language="en").notes[0]


def test_a_language_that_no_writer_has_is_refused_with_those_that_it_has():
    with pytest.raises(InputError, match=r"into Finnish\. Choose from: Chinese, English"):
        run(ScriptedChat(""), language="fi")
    with pytest.raises(InputError, match="no language code"):
        Options(language="German")


def test_an_answer_is_in_the_language_of_its_question():
    chat = ScriptedChat("Das Terminal kostet 48,5 Millionen Euro.")
    options = question_options("Was kostet das Terminal?")
    answer = ask([read_text(HARBOUR)], options, models_with(chat))
    assert (answer.language, answer.text) == ("de", chat.draft)
    assert "48.5 million" in answer.sentences[0].sources[0].quote


@pytest.mark.parametrize(
    ("text", "likely", "language"),
    [
        ("What does the roof cost?", "de", "en"),
        ("Was kostet das Dach?", "en", "de"),
        ("Who is José María García?", "en", "en"),
        ("Quel est le prix des travaux ?", "en", "fr"),
        ("屋顶多少钱？", "en", "zh"),
        ("Budget", "de", "de"),
        ("budget", "en", "en"),
        ("", "it", "it"),
    ],
)
def test_the_language_of_a_few_words(text, likely, language):
    assert language_of_phrase(text, likely) == language


@pytest.mark.parametrize(
    ("request_", "language"),
    [
        ("Please translate this whole summary into German", "de"),
        ("auf Englisch, bitte", "en"),
        ("Add the sales to Chinese customers", ""),
        ("shorter", ""),
    ],
)
def test_a_request_may_name_a_language(request_, language):
    assert language_asked_for(request_) == language


def test_a_question_s_language_does_not_send_the_document_to_that_language_s_writer():
    english, german = ScriptedChat("The terminal will cost 48.5 million euros."), ScriptedChat("")
    models = models_with(english)
    models.rewriter_for = lambda language: german if language == "de" else english
    answer = ask([read_text(HARBOUR)], question_options("Was kostet das Terminal?"), models)
    assert (answer.language, answer.text, german.prompts) == ("en", english.draft, [])
