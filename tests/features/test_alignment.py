from natlog.classifiers.generated import generate


def links(case):
    premise, hypothesis = case.premise.tokens, case.hypothesis.tokens
    return {(premise[p].text, hypothesis[h].text): relation for p, h, relation in case.alignment.links}


def test_inflections_numerals_and_related_words_align(case):
    found = links(case("Two spaniels chased the children.", "2 dogs chase a child."))
    assert found["Two", "2"] == found["chased", "chase"] == found["children", "child"] == "same word"
    assert found["spaniels", "dogs"] == "hypernym"


def test_an_unrelated_word_stays_unaligned(case):
    assert not any(new == "parliament" for _, new in links(case("A dog naps.", "A dog naps in parliament.")))


def test_a_repeated_word_aligns_by_its_context(case):
    found = case("A red car passed a red bus.", "There was a red bus.")
    assert found.alignment.same[3] == 5


def test_a_replacement_finds_the_word_whose_place_it_takes(case):
    found = case("A tall woman is slicing an onion in the kitchen.", "A woman is slicing a newspaper.")
    [change] = found.alignment.changes
    assert found.premise.tokens[change.slot].text == "onion"


def test_roles_are_the_same_in_either_voice(case):
    found = case("The pilot was thanked by the mayor.", "The mayor thanked the pilot.")
    for side in (found.premise, found.hypothesis):
        roles = {side.keys[i]: side.roles[i] for i in side.content}
        assert roles == {"mayor": "subject", "thank": "verb", "pilot": "object"}


def test_negation_stops_at_a_conjoined_clause(case):
    side = case("The door did not open, but the bell rang.", "A bell rang.").premise
    negated = {side.keys[i] for i in side.content if side.negated[i]}
    assert "open" in negated
    assert negated.isdisjoint({"bell", "ring"})


def test_only_the_relevant_sentences_of_a_long_premise_are_read(case):
    filler = "Nobody expected rain that week. The shops closed early. "
    found = case(f"{filler * 20}The ferry left Oban at dawn. {filler * 20}", "A ferry left Oban.")
    assert " ".join(token.text for token in found.premise.words) == "The ferry left Oban at dawn"
    assert not found.premise.negators


def test_every_word_of_a_sentence_aligns_with_itself(case):
    for pair in generate(40, seed=5):
        alignment = case(pair.premise, pair.premise).alignment
        assert not alignment.changes
        assert not alignment.dropped
