"""Checks an agreement from its prose to its payouts, trusting neither the parties nor whoever ran the software."""
