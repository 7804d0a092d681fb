"""The real rules and ledger on a virtual clock, with scripted brains."""
