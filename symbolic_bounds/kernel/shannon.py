"""Rules for shannon."""
