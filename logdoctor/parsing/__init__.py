"""Turn lines of text into events, with the Lark grammars. Start reading at `scanner.py`."""
