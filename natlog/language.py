"""Tells text that is clearly not English. In doubt, a text is English."""

import re

# Common words of other languages in Latin script. None is a common English word.
_FOREIGN_WORDS = {
    "Danish, Norwegian, Swedish": "och og att ett det som inte ikke jeg jag hon hun har av af ved fra med er en alla"
    " ingen noen nogen",
    "Dutch": "het een niet zijn voor naar dat ik ook wordt geen deze heeft er de van op aan zit hij zij alle iemand"
    " niemand sommige twee drie vrouw mensen maakt",
    "Finnish": "ja ei ovat oli mutta kanssa joka ole se kun mies nainen kaikki joku kaksi",
    "French": "le la les un une des du de et est sont dans sur avec pas ne il elle ils je nous vous qui que au aux ce"
    " cette ces se sa ses tous tout toutes aucun aucune chaque certains quelques plusieurs deux trois mais ont fait"
    " homme hommes femme femmes personne personnes enfant enfants chien chiens",
    "German": "der das ein eine einen einem einer und ist sind nicht kein keine mit auf im zu von dem den ich er sie"
    " es wir sich auch bei aus nach dass wird werden haben gibt alle jeder jede manche einige viele jemand zwei drei"
    " mann frau frauen menschen leute hund hunde",
    "Indonesian": "yang dan di itu ini dengan untuk tidak dari adalah seorang sedang ke saya ada semua dua",
    "Italian": "il lo la gli le un uno una di del della che sono con nel nella sul sulla si ci ha hanno tutti ogni"
    " alcuni nessun qualcuno uomo uomini donne persone sta stanno",
    "Polish, Czech": "nie jest na ale przez czy jsou je se ve ze byl oraz wszystkie dwa kobieta",
    "Portuguese": "os um uma uns da das dos em na nas com para que por ele ela eu ao dois duas alguns nenhum homem"
    " mulher pessoa pessoas",
    "Spanish": "el la los las un una unos unas del de en es con por para que su sus se al lo ella yo muy y todos"
    " todas algunos algunas alguien nadie cada dos tres pero tiene hombre hombres mujer mujeres perro perros",
    "Swahili": "na ya wa kwa ni katika za kuwa hiyo kwamba yake sana alikuwa mtu watu mwanamume mwanamke",
    "Turkish": "bir ve bu ile da de daha gibi ama yok var olarak iki",
}
_FOREIGN = frozenset(" ".join(_FOREIGN_WORDS.values()).split())
# Common English words that are rare in those languages.
_ENGLISH_WORDS = """
    the and of that with from this these those are were be been has have had does did not it its he she they we you
    his her their there which who what when where why how at by for or but if than some every all any can could would
    should about into after out up said says means called one two people
"""
_ENGLISH = frozenset(_ENGLISH_WORDS.split())
_SHARED = frozenset({"a", "an", "is", "in", "no", "on", "to", "was"})  # English, but not only
_WORD = re.compile(r"[^\W\d_]+")
_OTHER_SCRIPT = re.compile("[\u0370-\u1cff\u1f00-\u1fff\u2c80-\u2dff\u3040-\ud7ff\uf900-\ufaff\ufb1d-\ufdff]")
_LATIN = re.compile("[A-Za-z\xc0-\u024f\u1e00-\u1eff]")
_ACCENTED = re.compile("[a-z]*(?:[\xdf-\u017f\u01a1\u01b0\u0219\u021b\u1e00-\u1eff][a-z]*)+")
# What joins the parts of a name is at home in English too: "Plaza de los Toros", "Los Angeles".
_IN_NAME = re.compile(r"\b(?:(?i:d[aeiou]|de[ls]|d[ao]s|el|l[ae]s?|los|van|von|y)[ -])+(?=[A-Z\xc0-\xde])")


def is_foreign(text: str, *, whole: bool = False) -> bool:
    """Whether most letters are of another script, or foreign words far outnumber English function words.

    One text of a pair may be a foreign phrase that the other explains, so less will do for the `whole` pair.
    """
    plain = text.isascii()
    if plain and _FOREIGN.isdisjoint(text.lower().split()):
        return False
    words = _WORD.findall(text)
    english = sum(word.lower() in _ENGLISH for word in words)
    if not plain and len(_OTHER_SCRIPT.findall(text)) > max(len(_LATIN.findall(text)), 1, 20 * english):
        return True
    foreign = []
    for line in _IN_NAME.sub("", text).split("\n"):
        for at, word in enumerate(_WORD.findall(line)):
            # A capital marks a name, except on a function word that starts the text.
            if word in _FOREIGN or _ACCENTED.fullmatch(word) or (at == 0 and word.lower() in _FOREIGN):
                foreign.append(word.lower())
    no_english = not english and len(words) > 4 and _SHARED.isdisjoint(map(str.lower, words))
    enough = 2 if whole and no_english and not _FOREIGN.isdisjoint(foreign) else 3  # "café" alone proves little
    return len(set(foreign)) >= enough and len(foreign) > 5 * english and 4 * len(foreign) >= len(words)
