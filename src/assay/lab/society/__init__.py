"""The lab as a society: proposals, votes, pay, badges, dramas, disputes, and the clock that moves them."""
