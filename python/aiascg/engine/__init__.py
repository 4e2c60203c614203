"""The engine: terms, evidence and a time give a statement. It reads no clock, file or network."""
