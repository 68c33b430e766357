"""Languages of which only a few classes of words are known, as patterns."""

NEGATIONS = {
    "de": r"nicht|nichts|kein\w*|nie|niemals|niemand\w*|ohne|weder",
    "es": r"no|nunca|jamás|nadie|nada|ning[uú]n\w*|sin|ni|tampoco",
    "fr": r"ne|n(?=['’])|non|jamais|aucune?|rien|sans|ni",
    "it": r"non|mai|nessun\w*|niente|nulla|senza|né",
    "nl": r"niet|niets|geen|nooit|niemand|zonder",
    "pt": r"não|nunca|jamais|ninguém|nada|nenhum\w*|sem|nem",
    "ru": r"не|нет|ни|никогда|никто|ничего|без",
}
# Those that never end a sentence, and that sentencex lacks.
ABBREVIATIONS = {"de": "zzgl|inkl|exkl|Abs|gem|insb", "es": "D|Dña|aprox", "fr": "MM?|Mmes?", "pt": "aprox"}
