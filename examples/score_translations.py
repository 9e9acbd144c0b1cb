"""Tells paraphrases apart, and scores translations against their reference."""

import natlog

print(natlog.paraphrase("Two sisters bought the bakery.", "The bakery was bought by two sisters."))

reference = "The council closed the bridge after engineers found cracks in it."
translations = [
    "The council shut the bridge after engineers discovered cracks in it.",
    "The council did not close the bridge after engineers found cracks in it.",
    "Advice has locked bridge, engineer finding tears.",
]
results = natlog.paraphrase_many((reference, translation) for translation in translations)
for translation, result in zip(translations, results, strict=True):
    print(f"{result.score:.2f}  {translation}")
