"""The verdict on one step."""
