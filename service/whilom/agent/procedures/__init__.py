"""Rules and procedures: their conditions, their runs, and what is learnt from those."""
