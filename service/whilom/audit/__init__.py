"""How a space came to believe what it does: history, explanations, differences, verification and export."""
