"""One double-entry ledger for LBC, Signal and shards."""
