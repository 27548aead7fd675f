"""Words that begin another clause."""

JOINT = r"顺便|另外|然后|还有|并且|同时|再(?=帮|把|查|取消)"
CONTRAST = r"但是?|所以"
