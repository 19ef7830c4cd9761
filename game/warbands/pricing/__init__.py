"""How match value is worked out: a panel of opponents, what is measured, and the formula."""
