"""The words of products' names."""

# Words that shoppers use for their own ends, even where they also stand in a product's name.
EVERYDAY = (
    "the and for with from that this these those have has had not but all any one two new old other another order "
    "item return refund exchange change cancel swap size color colour stock price back just only want would like "
    "need please where when what which how much are was can could you your get got its into out off too both "
    "different option thing something ship shipped delivery address number today yesterday last first there still "
    "more small large medium wrong right again sorry meant instead same sell available "
    "am an as at be by do go he hi if in is it me my no of oh ok on or so to up us we id re ll ve xs xl cm mm ml kg oz"
).split()


def singular(word: str) -> str:
    if word.endswith(("rves", "lves")):
        return word[:-3] + "f"
    if len(word) > 7 and word.endswith("ries"):
        return word[:-3] + "y"
    if word.endswith(("sses", "ches", "shes", "xes")):
        return word[:-2]
    return word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "is")) else word
