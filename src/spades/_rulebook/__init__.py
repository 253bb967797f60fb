"""The rules, as pure functions of values that are known to be valid.

Each file is a heading of the manual's rules: ``dealing``, ``bidding`` (with passing), ``play``,
``scoring`` and ``ending``. ``hand_score`` has the results that callers get. A game, a score sheet,
the stateless checks and the bots all call these same functions.
"""
