"""Lines to events, through the Lark grammars."""
