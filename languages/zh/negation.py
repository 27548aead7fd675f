"""Saying that something is not to be done."""

NOT = r"(?<![能可要还么分])(?:不|别|不要|不想|不用|没有?[要想说]?|不是要|无需)(?:给我|帮我|再)?"
