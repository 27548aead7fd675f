"""The words around a name, an address or an order's number, by which an erasure finds them."""

ORDER = r"单|号"
IS = r"是|为"
AMOUNT_UNIT = r"[元块年]"
DOT = r" ?[。点] ?"
AT = r" ?艾特 ?"
DIGITS = ["0零〇", "1一幺", "2二两", "3三", "4四", "5五", "6六", "7七", "8八", "9九"]
TITLE_AFTER = r"先生|女士|小姐|太太|老师"
REGION = r"\D{2,7}?(?:省|自治区|自治州|市(?!场)|(?<![小园社校])区|县|镇|街道)"
UNIT_AFTER = r"号楼|号院|单元|[号栋幢座弄室楼层]"
