"""What one party or one server keeps: drafts, signatures, keys and settings."""
